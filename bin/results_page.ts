// The text of docs/results.md, from the descriptions in the results' schemas.
import type * as z from "zod";
import { CommonResult } from "../src/reports/common_result.ts";
import { EvalResult } from "../src/reports/eval/result.ts";
import { PastBugsResult } from "../src/reports/eval/review_result.ts";
import { JuryResult } from "../src/reports/jury/result.ts";
import { MeetingResult } from "../src/reports/meeting/result.ts";
import { fieldRows } from "./result_fields.ts";

const table = (result: z.ZodType, shared = Object.keys(CommonResult.shape)): string =>
  ["| Field | Holds |", "| --- | --- |", ...fieldRows(result, shared)].join("\n");

export const resultsPage = (): string =>
  `<!-- deno-fmt-ignore-file -->

# Results as JSON

\`\`\`sh
moot show ID --json | jq -r .final                # the bare answer
moot review --json | jq '.findings[] | select(.blocking)'
\`\`\`

With \`--json\`, a command that holds or shows a meeting prints one object, the same as
\`GET /api/meetings/ID\`. An error prints \`{"error": "…", "code": "…"}\` instead. Before acting on a
meeting's verdict, read its \`dissent\`, \`labels\`, \`questions\`, \`unread\` and \`uncounted\`.

This page is made from the schemas by \`deno task reference\`. \`[]\` marks a list, and a field that does
not apply is null, empty or absent. \`/api/openapi.json\` has the types.

## Every result

${table(CommonResult, [])}

## A meeting or review

${table(MeetingResult)}

## A jury

${table(JuryResult)}

## An eval

${table(EvalResult)}

## An eval of past bugs

${table(PastBugsResult)}
`;
