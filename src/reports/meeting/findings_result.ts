// A review's findings, as the JSON result gives them.
import * as z from "zod";
import { CitedCommand } from "../../rules/core/cited_command.ts";
import { nameOf } from "../../rules/core/proceeding.ts";
import { Lookup, Severity } from "../../rules/core/workspace.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import { type CodeQuote, Proof, ProofResult, RulingKind } from "../../rules/review/events.ts";
import {
  finderNames,
  type FindingList,
  type FindingText,
  type ListedFinding,
} from "../../rules/review/findings.ts";
import { SET_ASIDE_STATUSES, STANDING_STATUSES } from "../../rules/review/status.ts";

const text = z.string();

const Place = z.object({
  file: text.describe("Its path in the workspace"),
  line: z.number().nullable().describe("The true line, where the quote was found"),
  quote: text.describe("The code, as the member quoted it"),
  evidence: Lookup.shape.evidence.describe("Whether Moot found that quote"),
  deleted: z.boolean().describe("The change deleted the quoted code, and `line` is where it was"),
});

const Words = z.object({
  id: text.describe("Such as `f1`"),
  title: text.describe("The fault, in a line"),
  severity: Severity.describe("How grave it is"),
  ...Place.shape,
  why: text.describe("What goes wrong"),
  fix: text.describe("The smallest fix"),
  replacement: text.optional().describe("The lines to stand in place of those quoted"),
});

const FindingResult = Words.extend({
  status: z.enum([...STANDING_STATUSES, ...SET_ASIDE_STATUSES]).describe("What became of it"),
  blocking: z.boolean().describe("It stands, at or above `failOn`"),
  since: z.enum(["new", "open", "fixed"]).nullable().describe("Since the review in `memory`"),
  foundBy: z.array(text).describe("The members that raised it"),
  blind: z.boolean().describe("Those in `foundBy` had not seen each other's findings"),
  rulings: z.array(z.object({
    member: text,
    finding: text.describe("This finding, or one of its duplicates"),
    ruling: RulingKind,
    of: text.nullable().describe("For `duplicate`, the finding that it repeats"),
    severity: Severity.nullable(),
    reason: text,
    evidence: z.array(Place).describe("The code that it cites"),
    commands: z.array(CitedCommand).optional().describe(
      "Each `command` that it cites, with the `exitCode`, `output` and `outdated` of its `run`, as in `citedCommands`",
    ),
  })).describe("Each `member`'s `ruling`, its `reason`, and any `severity` that it gave"),
  answer: text.nullable().describe("What its finder said to a refutation"),
  proof: ProofResult.extend(Proof.shape).nullable().describe(
    "Its test: the `files`, each a `path` with its `content`, the `command` and its `output`",
  ),
  duplicates: z.array(Words.extend({ member: text }))
    .describe("Findings merged into this one, each with its `member`"),
});

export const FindingsResult = z.object({
  findings: z.array(FindingResult).describe("Those that stand, the gravest first"),
  setAside: z.array(FindingResult.extend({ reason: text }))
    .describe("Every other finding raised, with the `reason` that it does not count"),
});
export type FindingsResult = z.infer<typeof FindingsResult>;

const placeResult = ({ file, line, quote, found }: CodeQuote): z.infer<typeof Place> => ({
  file,
  line: found.line ?? line,
  quote,
  evidence: found.evidence,
  deleted: !!found.deleted,
});

function wordsResult(finding: FindingText): z.infer<typeof Words> {
  const { id, title, severity, why, fix, replacement } = finding;
  return { id, title, severity, ...placeResult(finding), why, fix, replacement };
}

function findingResult(meeting: Meeting, finding: ListedFinding): z.infer<typeof FindingResult> {
  const { status, blocking, since, blind, rulings, answer, proof, duplicates } = finding;
  const name = (seat: string) => nameOf(meeting, seat);
  return {
    ...wordsResult(finding),
    status,
    blocking,
    since,
    foundBy: finderNames(meeting, finding),
    blind,
    rulings: rulings.map(({ by, entry: _, evidence, ...ruling }) => (
      { member: name(by), ...ruling, evidence: evidence.map(placeResult) }
    )),
    answer,
    proof,
    duplicates: duplicates.map((each) => ({ ...wordsResult(each), member: name(each.by) })),
  };
}

export const findingsResult = (meeting: Meeting, list: FindingList): FindingsResult => ({
  findings: list.findings.map((each) => findingResult(meeting, each)),
  setAside: list.setAside.map((each) => ({ ...findingResult(meeting, each), reason: each.reason })),
});
