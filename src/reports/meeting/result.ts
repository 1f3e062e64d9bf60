// A meeting as one JSON object: what `--json` and the API give.
import * as z from "zod";
import { secretsWithheld } from "../../contract/secrets_withheld.ts";
import { CitedCommand } from "../../rules/core/cited_command.ts";
import { STATUSES } from "../../rules/core/log.ts";
import { nameOf } from "../../rules/core/proceeding.ts";
import { ProjectFile } from "../../rules/core/project_file.ts";
import { Level, Target } from "../../rules/core/workspace.ts";
import { CloseReason, VerdictCode, Vote } from "../../rules/meeting/events.ts";
import { metricsOf } from "../../rules/meeting/metrics.ts";
import { hasClosed, questionOf, sessionsOf } from "../../rules/meeting/sessions.ts";
import {
  ballotsOf,
  draftOf,
  type Meeting,
  MEMBER_STATUSES,
  openObjections,
  statusOf,
} from "../../rules/meeting/state.ts";
import { answerText, verdictOf } from "../../rules/meeting/verdict.ts";
import type { Verdict } from "../../rules/meeting/verdict_types.ts";
import { reviewCoverage } from "../../rules/review/coverage.ts";
import { fixOutcomes } from "../../rules/review/fixed.ts";
import { checksRun } from "../../rules/review/review_checks.ts";
import { findingsOf } from "../../rules/review/findings.ts";
import { unexaminedOf } from "../../rules/review/report.ts";
import { overlooksUnread } from "../../rules/rules_1.ts";
import type { ReportContext } from "../context.ts";
import { UsageResult, usageResult } from "../usage_result.ts";
import { FindingsResult, findingsResult } from "./findings_result.ts";
import { dissentLine } from "./transcript.ts";
import { recallOf, searchScope } from "../../rules/review/recall.ts";

const text = z.string();
const count = z.number();
const Claim = z.object({ claim: text, resolvingCondition: text });

const Questions = z.array(z.object({ member: text, entry: text, question: text }))
  .describe("Facts that members lack. Answer them by resuming with a note");

const VerdictResult = z.object({
  code: VerdictCode,
  label: text,
  verification: text,
  dissent: text.nullable().describe("Each standing disagreement, a line each"),
  questions: Questions,
  divided: text.nullable().describe("The point that opened an `auto` floor"),
  stopReason: CloseReason.nullable(),
  positions: z.array(z.object({ member: text, position: text, holds: z.boolean().nullable() }))
    .describe("Each blind opening's position, and whether its member has said that it holds it"),
  uncounted: z.array(z.object({ member: text, entry: text, phase: text, text, reason: text }))
    .describe("Words that the rules could not count, and that may be dissent"),
  votes: z.object({ approve: count, object: count, abstain: count }),
  voters: count,
  missingBallots: count,
  labels: z.array(text).describe("What to know before acting on it"),
  unread: z.array(text).describe("Input that members did not get whole"),
});

export const MeetingResult = z.object({
  id: text,
  title: text,
  status: z.enum(STATUSES),
  url: text,
  stopReason: CloseReason.nullable().describe(
    "Why the floor closed; `consent` if it was not needed",
  ),
  cycles: count.describe("Cycles completed"),
  rules: count.describe("The version of the rules that gave the verdict"),
  session: count,
  question: text.describe(
    "What the latest session was asked, which `final` and `verdict` are about",
  ),
  final: text.nullable().describe("The answer, once the meeting has closed"),
  candidate: text.nullable(),
  candidateVersion: count.nullable(),
  openObjections: count,
  questions: Questions,
  members: z.array(
    z.object({
      name: text,
      type: text,
      model: text,
      perspective: text,
      status: z.enum(MEMBER_STATUSES),
    }),
  ),
  drafter: text,
  research: z.boolean(),
  deepResearch: z.boolean(),
  error: text.nullable().describe("Why the meeting halted"),
  calls: count,
  digest: text,
  simulated: z.boolean(),
  outcome: z.object({ right: z.boolean() }).nullable().describe(
    "How the latest verdict turned out",
  ),
  verdict: VerdictResult,
  sessions: z.array(z.object({
    session: count,
    question: text,
    final: text.nullable(),
    ...FindingsResult.shape,
    verdict: VerdictResult,
    digest: text,
  })).describe("Each question with its own answer and verdict, oldest first"),
  ballots: z.array(
    z.object({ member: text, vote: Vote, reason: text, objections: z.array(Claim) }),
  ),
  objections: z.array(Claim.extend({
    id: text,
    raisedBy: text,
    against: text.nullable(),
    status: z.enum(["open", "resolved", "withdrawn"]),
    labels: z.array(text),
  })),
  metrics: z.object({
    floorTurns: count,
    stanceChanges: count,
    citedConcessions: count,
    rejectedCitations: count,
    objectionsRaised: count,
    objectionsResolved: count,
    ownerInterjections: count,
    label: text.nullable(),
  }),
  usage: UsageResult,
  failedTurns: z.array(z.object({ member: text, phase: text, error: text })),
  ...FindingsResult.shape,
  unexamined: z.array(text),
  memory: z.object({ review: text, digest: text, searched: z.enum(["all", "changes", "nothing"]) })
    .nullable().describe("The earlier review that this one follows"),
  coverage: z.array(z.object({
    path: text,
    readBy: z.array(text).describe(
      "Those who were sent all of it, or whose tools returned all of it",
    ),
    skipped: text.nullable().describe("Why nobody was expected to read it"),
    carried: z.object({ review: text, whole: z.boolean() }).optional()
      .describe("The earlier review that covers it: all of it, or all but what has changed since"),
  })).describe("Each changed file or, in a review of a whole folder, each file that was read"),
  citedCommands: z.array(CitedCommand.extend({ member: text, entry: text }))
    .describe("What Moot saw of each command cited as evidence. `run` is null if it never ran"),
  secrets: z.array(text).describe("Where members got a marker in place of a secret"),
  checks: z.array(z.object({ command: text, exitCode: count.nullable() })),
  fix: z.object({
    review: text,
    findings: z.array(z.object({
      id: text,
      title: text,
      file: text,
      line: count.nullable(),
      status: z.enum(["fixed", "not-fixed", "unverified"]),
      reason: text,
    })),
  }).nullable().describe("For a meeting that fixes a review's findings, what became of each"),
  commit: z.object({ id: text, branch: text, fate: text }).nullable(),
  workspace: z.object({
    path: text,
    level: Level,
    origin: text.nullable(),
    head: text.nullable(),
    target: Target.pick({ kind: true, name: true, pullRequest: true }).nullable(),
  })
    .nullable(),
  config: ProjectFile.nullable().describe("What was taken from the repository's .moot.yaml"),
  conventions: z.array(text).describe("The project's files, such as AGENTS.md, that members got"),
  pin: z.object({ pinned: z.boolean(), project: text.nullable(), tags: z.array(text) }).nullable(),
  council: text.nullable(),
});
export type MeetingResult = z.infer<typeof MeetingResult>;

const questionResults = (meeting: Meeting, { questions }: Pick<Verdict, "questions">) =>
  questions.map(({ seat, entry, text }) => ({
    member: nameOf(meeting, seat),
    entry,
    question: text,
  }));

function verdictResult(
  meeting: Meeting,
  { dissent, gaps, remedies: _, ...verdict }: Verdict,
): z.infer<typeof VerdictResult> {
  return {
    ...verdict,
    dissent: dissent.map((each) => dissentLine(meeting, each)).join("\n") || null,
    questions: questionResults(meeting, verdict),
    positions: verdict.positions.map(({ seat, text, holds }) => (
      { member: nameOf(meeting, seat), position: text, holds }
    )),
    uncounted: verdict.uncounted.map(({ seat, entry, step, text, reason }) => (
      { member: nameOf(meeting, seat), entry, phase: step, text, reason }
    )),
    labels: [...gaps, ...verdict.labels],
  };
}

export function meetingResult(meeting: Meeting, { title, url, pin }: ReportContext): MeetingResult {
  const { id, status, session, digest, simulated, council, settings, spent, workspace, work } =
    meeting;
  const verdict = verdictOf(meeting);
  const { deliberated, ...metrics } = metricsOf(meeting);
  const draft = draftOf(meeting);
  const target = workspace?.target;
  const name = (seat: string) => nameOf(meeting, seat);
  const recall = recallOf(meeting);
  const right = meeting.outcomes?.[session];
  return {
    id,
    title,
    status,
    url,
    stopReason: verdict.stopReason,
    cycles: meeting.floor.cycles,
    rules: meeting.rules,
    session,
    question: questionOf(meeting, session),
    final: status === "complete" ? answerText(meeting) : null,
    candidate: draft?.text ?? null,
    candidateVersion: draft?.version ?? null,
    openObjections: openObjections(meeting).length,
    questions: questionResults(meeting, verdict),
    members: meeting.seats.map(({ id, name, type, model, perspective }) => (
      { name, type, model, perspective, status: statusOf(meeting, id) }
    )),
    drafter: name(settings.drafter),
    research: settings.research,
    deepResearch: settings.deepResearch,
    error: meeting.haltReason,
    calls: spent.calls,
    digest,
    simulated,
    outcome: right === undefined ? null : { right },
    verdict: verdictResult(meeting, verdict),
    sessions: sessionsOf(meeting).map((each) => ({
      session: each.session,
      question: each.question,
      final: hasClosed(meeting, each.session) ? each.answer : null,
      ...findingsResult(meeting, each.findings),
      verdict: verdictResult(meeting, each.verdict),
      digest: each.digest,
    })),
    ballots: ballotsOf(meeting).map(({ by, vote, reason, objections }) => ({
      member: name(by),
      vote,
      reason,
      objections: objections.map(({ claim, condition }) => ({
        claim,
        resolvingCondition: condition,
      })),
    })),
    objections: meeting.objections.map(({ id, by, target, claim, condition, status, labels }) => (
      {
        id,
        raisedBy: name(by),
        against: target && name(target),
        claim,
        resolvingCondition: condition,
        status,
        labels,
      }
    )),
    metrics: { ...metrics, label: deliberated ? null : "no deliberation occurred" },
    usage: usageResult(spent),
    failedTurns: meeting.entries.filter((entry) => entry.kind === "failure")
      .filter((entry) => entry.session === session)
      .map(({ by, step, error }) => ({ member: name(by), phase: step, error })),
    ...findingsResult(meeting, findingsOf(meeting)),
    citedCommands: meeting.entries.flatMap(({ id, by, commands = [] }) =>
      commands.map((cited) => ({ member: name(by), entry: id, ...cited }))
    ),
    secrets: secretsWithheld(meeting),
    unexamined: unexaminedOf(meeting),
    memory: recall &&
      { review: recall.review, digest: recall.digest, searched: searchScope(recall) },
    coverage: (overlooksUnread(meeting) ? [] : reviewCoverage(meeting))
      .map((file) => ({ ...file, readBy: file.readBy.map(name) })),
    checks: checksRun(meeting).map(({ command, exitCode }) => ({
      command,
      exitCode,
    })),
    fix: meeting.fix ? { review: meeting.fix.review, findings: fixOutcomes(meeting) } : null,
    commit: work && { id: work.commit.id, branch: work.commit.branch, fate: work.fate },
    workspace: workspace &&
      {
        path: workspace.path,
        level: settings.level,
        origin: workspace.origin,
        head: workspace.head,
        target: target
          ? { kind: target.kind, name: target.name, pullRequest: target.pullRequest }
          : null,
      },
    config: workspace?.config ?? null,
    conventions: (workspace?.conventions ?? []).filter(({ about, text }) => !about && text)
      .map(({ path }) => path),
    pin,
    council,
  };
}
