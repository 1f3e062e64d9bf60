import { plural } from "../../lib/format.ts";
import { unseenByAll, unseenLines } from "../core/images_seen.ts";
import { departureOf, nameOf, seated, unreadDocuments } from "../core/proceeding.ts";
import { type Advice, advice, flag } from "../core/refusal.ts";
import { independenceLabels, researchWarnings } from "../core/seat_warnings.ts";
import { type Gap, leftByMembers, skippedLines, unreadGaps } from "../review/coverage.ts";
import { fixLabels } from "../review/fixed.ts";
import {
  checksReviewedCode,
  checksRun,
  reviewChecksAreUnfinished,
  reviewChecksSummary,
} from "../review/review_checks.ts";
import { examinationGaps } from "../review/examination.ts";
import { findingsHeadline, findingsOf, type ListedFinding } from "../review/findings.ts";
import { composedReport } from "../review/report.ts";
import { overlooksUnread, quorumGaps } from "../rules_1.ts";
import { autoFloorLabels } from "./auto_floor_labels.ts";
import { candidateOf, checkFailed, checksFinished } from "./candidate.ts";
import { findEntry } from "./entries.ts";
import type { CloseReason, VerdictCode, Vote } from "./events.ts";
import { stopReasonOf } from "./floor.ts";
import { leftOutWarning } from "./left_out.ts";
import { metricsOf } from "./metrics.ts";
import { positionsAgree, positionsOf } from "./positions.ts";
import { ownerQuestions } from "./questions.ts";
import {
  approvers,
  ballotsOf,
  composesReport,
  debaters,
  draftOf,
  examines,
  heirOf,
  type Meeting,
  type Objection,
  openObjections,
  voters,
} from "./state.ts";
import { uncountedWords } from "./uncounted.ts";
import type { Dissent, Verdict } from "./verdict_types.ts";
import { recallLabels } from "../review/recall_labels.ts";

export const VERDICTS: Record<VerdictCode, { label: string; exit: number }> = {
  "incomplete": { label: "Verification incomplete", exit: 4 },
  "checks-failed": { label: "Checks failed", exit: 3 },
  "objections": { label: "Objections remain", exit: 2 },
  "findings": { label: "Findings to fix", exit: 2 },
  "unsettled": { label: "Objections remain (unsettled)", exit: 5 },
  "approved": { label: "Approved", exit: 0 },
};

export const CLOSE_REASONS: Record<CloseReason, string> = {
  consent: "There was no debate: every voter approved, so the floor was not needed.",
  consensus: "The floor closed in consensus.",
  questions: "The floor closed without consensus, on questions that only the owner can answer.",
  examined: "The floor closed with no finding left to examine.",
  unheard: "The floor closed without hearing every member.",
  stalled: "The floor stalled: nothing moved for two cycles.",
  budget: "The floor closed with its cycles spent.",
};

export const failingFindings = (meeting: Meeting): ListedFinding[] =>
  findingsOf(meeting).findings.filter(({ blocking }) => blocking);

/** A review is headed by its findings, unless something else decided it. */
export function verdictLabel(meeting: Meeting, code: VerdictCode): string {
  const byFindings = code === "approved" || code === "findings" ||
    code === "unsettled" && !openObjections(meeting).length;
  return examines(meeting) && byFindings
    ? findingsHeadline(findingsOf(meeting))
    : VERDICTS[code].label;
}

/** The latest draft or, once a review that needs none has closed, Moot's own report. */
export function answerText(meeting: Meeting): string | null {
  return composesReport(meeting) && meeting.status === "complete"
    ? composedReport(meeting, !gapsOf(meeting).length)
    : draftOf(meeting)?.text ?? null;
}

/** The verdict table, for a meeting with nothing left to do. The first match wins. */
export function finalCode(meeting: Meeting): VerdictCode {
  if (checksRun(meeting).some(checkFailed)) return "checks-failed";
  if (ballotsOf(meeting).some(({ vote }) => vote === "object")) return "objections";
  const failing = failingFindings(meeting);
  if (failing.some(({ status }) => status !== "disputed")) return "findings";
  if (failing.length || openObjections(meeting).length) return "unsettled";
  return gapsOf(meeting).length ? "incomplete" : "approved";
}

export const isIncomplete = (meeting: Meeting): boolean => gapsOf(meeting).length > 0;

const unfinished = (message: string): Gap => ({ message, readers: [], wayForward: "resume" });

const unseenGaps = (meeting: Meeting): string[] =>
  unseenByAll(meeting, seated(meeting).map(({ id }) => id))
    .map((gap) => `${gap} Ask again with a member that can see images.`);

function gapsOf(meeting: Meeting): Gap[] {
  if (reviewChecksAreUnfinished(meeting)) return [unfinished("The checks have not finished.")];
  const unexamined = [...examinationGaps(meeting), ...unseenGaps(meeting)].map(unfinished);
  if (composesReport(meeting)) return [...unexamined, ...unreadGaps(meeting)];
  if (!meeting.candidate) return [unfinished("There is no candidate.")];
  if (!checksFinished(meeting)) return [unfinished("The checks have not finished.")];
  const inTheVote = [
    !voters(meeting).length && "Nobody was left to vote.",
    ...voters(meeting).map(({ seat }) => ballotGap(meeting, seat)),
    ...quorumGaps(meeting),
  ].filter((gap) => gap !== false);
  return [
    ...unexamined,
    ...inTheVote.map(unfinished),
    ...overlooksUnread(meeting) ? [] : unreadGaps(meeting),
  ];
}

export const verdictGaps = (meeting: Meeting): Gap[] =>
  meeting.status === "complete"
    ? gapsOf(meeting)
    : [unfinished(meeting.haltReason ?? "The meeting has not finished.")];

function ballotGap(meeting: Meeting, seat: string): string | false {
  const entry = findEntry(meeting.entries, meeting.candidate?.ballots[seat]);
  const name = nameOf(meeting, seat);
  if (entry?.kind === "ballot") {
    const cause = entry.uncited
      ? " It went along with another position, and did not cite why."
      : "";
    return entry.vote === "abstain" && `${name} abstained.${cause}`;
  }
  const last = entry ?? meeting.entries.findLast((each) => each.by === seat);
  return `${name}'s ballot is missing.${last?.kind === "failure" ? ` ${last.error}` : ""}`;
}

export function verdictOf(meeting: Meeting): Verdict {
  const finished = meeting.status === "complete";
  const code = finished ? finalCode(meeting) : "incomplete";
  const gaps = verdictGaps(meeting);
  const ballots = ballotsOf(meeting);
  const count = (vote: Vote) => ballots.filter((ballot) => ballot.vote === vote).length;
  return {
    code,
    label: verdictLabel(meeting, code),
    verification: verificationOf(meeting, code),
    dissent: dissentOf(meeting),
    positions: positionsOf(meeting),
    uncounted: uncountedWords(meeting),
    questions: ownerQuestions(meeting),
    divided: meeting.floor.divided,
    stopReason: stopReasonOf(meeting),
    votes: { approve: count("approve"), object: count("object"), abstain: count("abstain") },
    voters: voters(meeting).length,
    missingBallots: voters(meeting).length - ballots.length,
    gaps: gaps.map(({ message }) => message),
    labels: labelsOf(meeting),
    unread: unreadOf(meeting),
    remedies: [meeting, ...gaps, ...orphanedLabels(meeting)].flatMap(({ remedies = [] }) =>
      remedies
    ),
  };
}

function verificationOf(meeting: Meeting, code: VerdictCode): string {
  if (checksReviewedCode(meeting)) return reviewChecksSummary(meeting);
  const total = meeting.settings.checks.length;
  const commit = draftOf(meeting)?.commit;
  if (!total || !commit) {
    return `${code === "approved" ? "Agreement among models only: no" : "No"} checks were run.`;
  }
  const passed = candidateOf(meeting).checks.filter(({ exitCode }) => exitCode === 0).length;
  return `${passed} of ${plural(total, "check")} passed on commit ${commit.id.slice(0, 12)}.`;
}

function dissentOf(meeting: Meeting): Dissent[] {
  const objections = openObjections(meeting).map(({ by, raisedIn, id, claim, condition }) => (
    { seat: by, entry: raisedIn, objection: id, text: claim, condition }
  ));
  const approving = approvers(meeting);
  const others = meeting.standings
    .filter(({ seat, dissenting }) =>
      dissenting && !approving.includes(seat) && !objections.some((each) => each.seat === seat)
    )
    .flatMap(({ seat }) => {
      const turn = meeting.entries.filter((entry) => entry.kind === "floor")
        .findLast((entry) => entry.by === seat && entry.stance === "disagree");
      if (!turn) return [];
      return { seat, entry: turn.id, objection: null, text: turn.text, condition: turn.settle };
    });
  return [...objections, ...others];
}

/** Says that nobody disagreed only where Moot knows it: all were heard, and opened alike. */
function quietLabel(meeting: Meeting): string | false {
  const failed = meeting.entries.some(({ kind, session }) =>
    kind === "failure" && session === meeting.session
  );
  if (!meeting.floor.closed || examines(meeting) || metricsOf(meeting).deliberated) return false;
  if (failed || uncountedWords(meeting).length || meeting.departures.length) {
    return "No deliberation occurred in the replies that were counted.";
  }
  if (meeting.floor.divided !== null) {
    return "No objection or concession was made on what divided them, so no deliberation occurred.";
  }
  return positionsAgree(meeting)
    ? "Nobody disagreed, objected or conceded: no deliberation occurred."
    : "No objection or concession was made, so no deliberation occurred. The openings may differ.";
}

function unansweredLabels(meeting: Meeting): string[] {
  const approving = approvers(meeting);
  return ownerQuestions(meeting).map(({ seat }) =>
    `${nameOf(meeting, seat)} ${
      approving.includes(seat) ? "approved without" : "has not had"
    } an answer to its question.`
  );
}

/** An objection closed by its author's successor was not closed by its author. */
function inheritedLabels(meeting: Meeting): string[] {
  return meeting.objections.flatMap(({ id, by, closedIn }) => {
    const closer = findEntry(meeting.entries, closedIn)?.by ?? by;
    return closer === by ? [] : [
      `${nameOf(meeting, by)}'s objection ${id} was closed by its successor, ${
        nameOf(meeting, closer)
      }.`,
    ];
  });
}

/** Its author was excused, so nobody is left who may close it. */
export const isOrphaned = (meeting: Meeting, { by }: Objection): boolean =>
  !!departureOf(meeting, heirOf(meeting, by));

const orphanedLabels = (meeting: Meeting): Advice[] =>
  openObjections(meeting).filter((objection) => isOrphaned(meeting, objection)).map(({ id, by }) =>
    advice`Objection ${id} stays open while ${
      nameOf(meeting, heirOf(meeting, by))
    } is excused. Resume with ${flag("replace")} to fill that seat.`
  );

function labelsOf(meeting: Meeting): string[] {
  return [
    meeting.simulated && "Scripted demo: no model took part.",
    ...fixLabels(meeting),
    ...recallLabels(meeting),
    leftOutWarning(draftOf(meeting)?.commit ?? {}),
    quietLabel(meeting),
    ...autoFloorLabels(meeting),
    ...unansweredLabels(meeting),
    ...independenceLabels(seated(meeting), "seat"),
    ...researchWarnings(seated(meeting), meeting.settings),
    ...debaters(meeting).map(({ seat, out }) =>
      out &&
      `${nameOf(meeting, seat)} ${
        out === "dropped" ? "was dropped from the floor" : "forfeited its seat"
      }.`
    ),
    ...meeting.workspace?.config?.warnings ?? [],
    ...meeting.seatingChanges,
    ...inheritedLabels(meeting),
    ...orphanedLabels(meeting).map(({ message }) => message),
  ].filter((label) => typeof label === "string");
}

function unreadOf(meeting: Meeting): string[] {
  const byMembers = meeting.entries.filter(({ session }) => session === meeting.session)
    .flatMap(({ by, unread }) => unread.map((what) => `${nameOf(meeting, by)}: ${what}`));
  const withheld = [meeting.workspace?.change?.diff, draftOf(meeting)?.commit?.diff]
    .flatMap((diff) => diff?.withheld ?? [])
    .map((file) => `${file} changed, and its content was not shown`);
  return [
    ...unreadDocuments(meeting),
    ...unseenLines(meeting),
    ...withheld,
    ...skippedLines(meeting),
    ...overlooksUnread(meeting) ? [] : leftByMembers(meeting),
    ...new Set(byMembers),
  ];
}
