// An eval of past bugs, as one JSON object.
import * as z from "zod";
import { nameOf } from "../../rules/core/proceeding.ts";
import { Severity } from "../../rules/core/workspace.ts";
import {
  type FindingScore,
  METHOD_LIMITS,
  reviewLabels,
  reviewScoresOf,
} from "../../rules/eval/review_scores.ts";
import type { Evaluation } from "../../rules/eval/state.ts";
import { namesOfFinders } from "../../rules/eval/words.ts";
import type { ReportContext } from "../context.ts";
import { ScoreResult, scoreResult, SharedResult, sharedResult } from "./shared_result.ts";

const text = z.string();
const Finds = ScoreResult.extend({
  accuracy: z.number().describe("The share of the bugs that it found, from 0 to 1"),
  found: z.int().describe("How many that is"),
  others: z.int().describe("Its findings that lie elsewhere"),
});

export const PastBugsResult = SharedResult.extend({
  repo: text.describe("The repository's folder"),
  commits: z.int().describe("The fixes that were chosen"),
  graded: z.int().describe("The commits that the figures cover"),
  members: z.array(Finds.extend({ name: text, model: text, unanswered: z.int() })).describe(
    "Each member's blind search, with its `name`, its `model`, and the searches that failed, as `unanswered`",
  ),
  anyMember: Finds.describe("Some member found it in the blind search"),
  review: Finds.describe("It still stood after the examination"),
  bugs: z.array(z.object({
    commit: text.describe("The fix"),
    subject: text,
    files: z.array(text),
    found: z.boolean().describe("By the review"),
    foundBy: z.array(text).describe("The members who found it alone"),
    findings: z.array(z.object({
      title: text,
      severity: Severity,
      status: text,
      file: text,
      line: z.number().nullable(),
      foundBy: z.array(text),
      blocking: z.boolean(),
      atBug: z.boolean(),
    })).describe(
      "Those that stood, each with its `title`, `severity`, `status`, `file`, `line`, `foundBy` and `blocking`, and `atBug` if it is at the bug",
    ),
  })).describe("Each bug, with its fix's `subject` and `files`"),
  cannotShow: z.array(text).describe("The limits of the method"),
});
export type PastBugsResult = z.infer<typeof PastBugsResult>;

const findsOf = (score: FindingScore): z.infer<typeof Finds> => ({
  ...scoreResult(score),
  found: score.found,
  others: score.others,
});

export function pastBugsResult(evaluation: Evaluation, context: ReportContext): PastBugsResult {
  const scores = reviewScoresOf(evaluation);
  const { graded } = scores;
  return {
    ...sharedResult(evaluation, context, scores.comparison),
    repo: evaluation.repository?.path ?? "",
    commits: evaluation.reviews.length,
    graded: graded.length,
    members: evaluation.seats.map(({ name, model }, at) => ({
      name,
      model,
      ...findsOf(scores.members[at]),
      unanswered: graded.filter(({ grade }) => grade.searches[at].error !== null).length,
    })),
    anyMember: findsOf(scores.anyMember),
    review: findsOf(scores.review),
    bugs: graded.map(({ bug: { commit, subject, files }, grade }) => ({
      commit,
      subject,
      files: files.map(({ path }) => path),
      found: grade.findings.some(({ atBug }) => atBug),
      foundBy: namesOfFinders(evaluation, grade),
      findings: grade.findings.map((finding) => ({
        ...finding,
        foundBy: finding.foundBy.map((seat) => nameOf(evaluation, seat)),
      })),
    })),
    summary: scores.sentence,
    labels: reviewLabels(evaluation, scores),
    cannotShow: METHOD_LIMITS,
  };
}
