// A meeting as one JSON object: what `--json` and the API give.
import * as z from "zod";
import { secretsWithheld } from "../../contract/secrets_withheld.ts";
import { CitedCommand } from "../../rules/core/cited_command.ts";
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
import { CommonResult } from "../common_result.ts";
import type { ReportContext } from "../context.ts";
import { usageResult } from "../usage_result.ts";
import { FindingsResult, findingsResult } from "./findings_result.ts";
import { dissentLine } from "./transcript.ts";
import { recallOf, searchScope } from "../../rules/review/recall.ts";

const text = z.string();
const count = z.number();
const Claim = z.object({ claim: text, resolvingCondition: text });

const Questions = z.array(z.object({ member: text, entry: text, question: text })).describe(
  "Facts that members lack: each `member`, its `question` and the `entry` that asks it",
);

const StopReason = CloseReason.nullable().describe(
  "Why the debate ended. `consent` if none was needed, and `examined` if a review's findings all were",
);

const VerdictResult = z.object({
  code: VerdictCode.describe("The verdict, which decides the exit status"),
  label: text.describe("The same, in words"),
  verification: text.describe("What stands behind it besides opinion, such as checks"),
  dissent: text.nullable().describe("Each standing disagreement, a line each"),
  questions: Questions,
  divided: text.nullable().describe("The point that opened an `auto` floor"),
  stopReason: StopReason,
  positions: z.array(z.object({ member: text, position: text, holds: z.boolean().nullable() }))
    .describe(
      "Each `member`'s opening `position`, and whether it still `holds` it (null if it has not said)",
    ),
  uncounted: z.array(z.object({ member: text, entry: text, phase: text, text, reason: text }))
    .describe(
      "Replies that the rules could not count, and that may be dissent: the `member`, `entry`, `phase`, `text` and `reason`",
    ),
  votes: z.object({ approve: count, object: count, abstain: count })
    .describe("How many ballots `approve`, `object` and `abstain`"),
  voters: count.describe("Members who should vote. The drafter does not"),
  missingBallots: count.describe("Voters with no ballot"),
  labels: z.array(text).describe("What to know before acting on it"),
  unread: z.array(text).describe("Input that members did not get whole"),
}).describe("What was decided, and how firmly");

export const MeetingResult = CommonResult.extend({
  question: text.describe(
    "What the latest session was asked, which `final` and `verdict` are about",
  ),
  final: text.nullable().describe("The answer, once the meeting has closed"),
  verdict: VerdictResult,
  stopReason: StopReason,
  questions: Questions,
  error: text.nullable().describe("Why the meeting halted"),
  candidate: text.nullable().describe("The latest draft, approved or not"),
  candidateVersion: count.nullable().describe("That draft's number"),
  cycles: count.describe("Cycles completed"),
  rules: count.describe("The version of the rules that gave the verdict"),
  session: count.describe("The latest session's number. Reconvening adds one"),
  council: text.nullable().describe("The saved council that sat"),
  members: z.array(
    z.object({
      name: text,
      type: text,
      model: text,
      perspective: text,
      status: z.enum(MEMBER_STATUSES).describe(
        "`forfeited` if its opening failed, and `dropped` if two turns in a row did",
      ),
    }),
  ).describe("Each seat's `name`, connection `type`, `model` and `perspective`"),
  drafter: text.describe("The member that writes the answer"),
  research: z.boolean().describe("Members could search the web"),
  deepResearch: z.boolean().describe("The meeting had `--deep-research`"),
  simulated: z.boolean().describe("It is a demo, with scripted members"),
  outcome: z.object({ right: z.boolean() }).nullable().describe(
    "Whether you recorded that the latest verdict turned out `right`",
  ),
  ballots: z.array(
    z.object({ member: text, vote: Vote, reason: text, objections: z.array(Claim) }),
  ).describe(
    "Each `member`'s `vote` on the latest draft, its `reason`, and its `objections`, each a `claim` with a `resolvingCondition`",
  ),
  openObjections: count.describe("How many objections are still open"),
  objections: z.array(Claim.extend({
    id: text,
    raisedBy: text,
    against: text.nullable(),
    status: z.enum(["open", "resolved", "withdrawn"]),
    labels: z.array(text),
  })).describe(
    "Each objection's `id` and `status`, whom it was `raisedBy` and `against`, the `claim`, its `resolvingCondition`, and `labels` for its faults",
  ),
  metrics: z.object({
    floorTurns: count,
    stanceChanges: count,
    citedConcessions: count,
    rejectedCitations: count,
    objectionsRaised: count,
    objectionsResolved: count,
    ownerInterjections: count,
    label: text.nullable(),
  }).describe(
    "Counts of `floorTurns`, `stanceChanges`, `citedConcessions`, `rejectedCitations` (quotes not found), `objectionsRaised`, `objectionsResolved` and `ownerInterjections` (your messages). `label` is set if there was no deliberation",
  ),
  failedTurns: z.array(z.object({ member: text, phase: text, error: text }))
    .describe("The `member`, `phase` and `error` of each turn that failed"),
  ...FindingsResult.shape,
  unexamined: z.array(text).describe("What members said that they had not read or could not check"),
  memory: z.object({ review: text, digest: text, searched: z.enum(["all", "changes", "nothing"]) })
    .nullable().describe(
      "The earlier `review` that this one follows, its `digest`, and what was `searched` again",
    ),
  coverage: z.array(z.object({
    path: text,
    readBy: z.array(text).describe(
      "Those who were sent all of it, or whose tools returned all of it",
    ),
    skipped: text.nullable().describe("Why nobody was expected to read it"),
    carried: z.object({ review: text, whole: z.boolean() }).optional().describe(
      "The earlier `review` that covers it, either `whole` or but for its new edits",
    ),
  })).describe(
    "The `path` of each changed file or, in a review of a whole folder, of each file that was read",
  ),
  citedCommands: z.array(CitedCommand.extend({ member: text, entry: text })).describe(
    "Each `command` that a `member` cited in an `entry`. Its `run` is null if it never ran, and else has the `exitCode`, the `output`, and `outdated` if files changed afterwards",
  ),
  secrets: z.array(text).describe("Where members got a marker in place of a secret"),
  checks: z.array(z.object({ command: text, exitCode: count.nullable() }))
    .describe("Each check's `command` and `exitCode`, which is null if it did not finish"),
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
  }).nullable().describe(
    "After `moot fix`: the `review` and its `findings`, each with its `id`, `title`, `file`, `line`, `status` and the `reason` for it",
  ),
  commit: z.object({ id: text, branch: text, fate: text }).nullable().describe(
    "The implementer's commit: its `id`, its `branch`, and its `fate`, which is `open`, `applied` or `discarded`",
  ),
  workspace: z.object({
    path: text,
    level: Level,
    origin: text.nullable(),
    head: text.nullable(),
    target: Target.pick({ kind: true, name: true, pullRequest: true }).nullable().describe(
      "The `kind` and `name` of what was reviewed, unless that is your files. A `pullRequest` has its `owner`, `repository`, `number`, `url`, `head` commit, `branch` and `base`",
    ),
  }).nullable().describe(
    "The folder's `path`, the `level` of access, the remote `origin` and the `head` commit",
  ),
  config: ProjectFile.nullable().describe(
    "What was taken from the house rules: the file's `name`, the `commit` that held it, `warnings`, and the keys `council`, `failOn`, `skip`, `exclude`, `checks`, `focus`, `instructions` (`path`, `text`) and `dismissals` (`file`, `quote`, `reason`). `folderExclude` is what the file in your folder excludes besides",
  ),
  conventions: z.array(text).describe("The project's files, such as AGENTS.md, that members got"),
  pin: z.object({ pinned: z.boolean(), project: text.nullable(), tags: z.array(text) }).nullable()
    .describe("Whether it is `pinned`, its `project` and its `tags`"),
  sessions: z.array(z.object({
    session: count,
    question: text,
    final: text.nullable(),
    ...FindingsResult.shape,
    verdict: VerdictResult,
    digest: text,
  })).describe("Each `session`, oldest first, with its `question`, `final` answer and `digest`"),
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
