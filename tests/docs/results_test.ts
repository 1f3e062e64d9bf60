import assert from "node:assert/strict";
import * as z from "zod";
import { fieldRows } from "../../bin/result_fields.ts";
import { resultsPage } from "../../bin/results_page.ts";
import { CommonResult } from "../../src/reports/common_result.ts";
import { Result } from "../../src/reports/results.ts";

const resultsIn = (schema) => schema.options?.flatMap(resultsIn) ?? [schema];

Deno.test("the manual describes every field of every result", () => {
  const page = Deno.readTextFileSync(new URL("../../docs/results.md", import.meta.url));
  assert.equal(page, resultsPage(), "Run: deno task reference");
  const shared = Object.keys(CommonResult.shape);
  for (const row of resultsIn(Result).flatMap((result) => fieldRows(result, shared))) {
    assert.ok(page.includes(row), row);
  }
});

Deno.test("a field is described by its own words or by its parent's, or refused", () => {
  const votes = z.array(z.object({ member: z.string(), vote: z.enum(["yes", "no"]) })).nullable();
  const rows = (description) => fieldRows(z.object({ votes: votes.describe(description) }));
  assert.deepEqual(rows("Each `member`'s `vote`"), [
    "| `votes[]` | Each `member`'s `vote`. `vote` is one of `yes`, `no` |",
  ]);
  assert.throws(() => rows("Each `member`'s vote"), /votes\[\]\.vote is not described/);
  assert.throws(() => fieldRows(z.object({ votes })), /votes\[\] is not described/);
});
