// The meeting as a fold over its log.
import { DEFAULT_SETTINGS } from "../core/defaults.ts";
import type { Logged } from "../core/log.ts";
import type { Passage } from "../core/outline.ts";
import {
  advance,
  applyShared,
  beginShared,
  type Procedure,
  receive,
  seated,
} from "../core/proceeding.ts";
import { noteDuties } from "../review/contributions.ts";
import { emptyLedger, takeProofs } from "../review/ledger.ts";
import { planRetest, takeRetests } from "../review/fixed.ts";
import { checksReviewedCode, takeReviewChecks } from "../review/review_checks.ts";
import { draftAgain, takeChecks, takeCommit } from "./candidate.ts";
import { wordsOf } from "./entries.ts";
import { allowanceOf } from "./estimate.ts";
import type { EventOf, MeetingEvent } from "./events.ts";
import { nextStep } from "./next_step.ts";
import { reconvene, resume } from "./resume.ts";
import { admitMessages, complaintAbout, reveal } from "./reveal.ts";
import { sessionOutlines } from "./sessions.ts";
import { composesReport, examines, freshStanding, type Meeting, openFloor } from "./state.ts";
import { finalCode, verdictLabel } from "./verdict.ts";
import { takeRecall } from "../review/carried.ts";
import { applyDismissals } from "../review/dismissals.ts";
import { settleFloor } from "./floor.ts";

function begin(first: Logged<EventOf<"convened">>): Meeting {
  const { brief, subject, settings, workspace, playbook, review, from, seats } = first.event;
  const debaters = seats.filter(({ id }) => !settings.neutralDrafter || id !== settings.drafter);
  const meeting: Meeting = {
    ...beginShared(first),
    brief,
    subject,
    settings,
    workspace,
    playbook,
    review,
    from,
    fix: first.event.fix,
    dismissals: first.event.dismissals,
    procedure: "meeting",
    entries: [],
    objections: [],
    ledger: emptyLedger(),
    standings: debaters.map(({ id }) => freshStanding(id, false)),
    seatingChanges: [],
    session: 1,
    instruction: null,
    earlier: [],
    floor: openFloor(),
    candidate: null,
    revisionsUsed: 0,
    waiting: [],
    unanswered: [],
    draftFailure: null,
    work: null,
  };
  if (first.event.recall) {
    takeRecall(meeting, first.event.recall);
    // With findings, the floor is settled once they have been tried again.
    if (!meeting.retests) settleFloor(meeting);
  }
  return meeting;
}

function apply(meeting: Meeting, logged: Logged<MeetingEvent>): void {
  const { event } = logged;
  const { digest } = meeting;
  advance(meeting, logged);
  switch (event.type) {
    case "convened":
      throw new Error("A meeting is convened only once.");
    case "called":
      noteDuties(meeting, event.step, event.seats);
      return applyShared(meeting, event);
    case "replied": {
      const whole = receive(meeting, event, complaintAbout(meeting, event));
      return whole ? reveal(meeting, whole) : undefined;
    }
    case "owner-spoke":
      meeting.waiting.push({ text: event.text, documents: event.documents });
      return admitMessages(meeting);
    case "committed":
      takeCommit(meeting, event.commit);
      return planRetest(meeting);
    case "commit-refused":
      meeting.draftFailure = { reason: event.reason, halts: true, byMoot: true };
      return draftAgain(meeting);
    case "checked":
      return checksReviewedCode(meeting)
        ? takeReviewChecks(meeting, event.results)
        : takeChecks(meeting, event.results);
    case "retested":
      takeRetests(meeting, event);
      applyDismissals(meeting);
      return meeting.recall && settleFloor(meeting);
    case "proved":
      return takeProofs(meeting.ledger, event);
    case "closed":
      meeting.status = "complete";
      return;
    case "turned-out":
      meeting.digest = digest; // Hindsight is no part of the verdict.
      meeting.outcomes = { ...meeting.outcomes, [event.session]: event.right ?? undefined };
      return;
    case "resumed":
      // The outcome was that of a verdict that may now change.
      delete meeting.outcomes?.[meeting.session];
      return resume(meeting, event);
    case "reconvened":
      return reconvene(meeting, event, digest);
    case "applied":
    case "discarded":
      // The merge commit carries the digest, so recording the merge must not move it.
      meeting.digest = digest;
      if (!meeting.work) throw new Error("There is no candidate commit.");
      meeting.work.fate = event.type;
      meeting.work.merge = event.type === "applied" ? event.merge : null;
      return;
    default:
      return applyShared(meeting, event);
  }
}

function passages(meeting: Meeting): Passage[] {
  return [
    { field: "brief", text: meeting.brief },
    ...meeting.entries.map((entry): Passage => ({
      field: entry.id === meeting.candidate?.entry ? "answer" : "transcript",
      text: wordsOf(entry).join("\n"),
      ref: entry.id,
    })),
  ];
}

export const meetingProcedure: Procedure<Meeting, MeetingEvent> = {
  upgrade: (event) =>
    event.type === "convened"
      ? { ...event, settings: { ...DEFAULT_SETTINGS, ...event.settings } }
      : event,
  begin,
  apply,
  next: nextStep,
  allowance(meeting) {
    const report = composesReport(meeting) ? "composed" : "drafted";
    return allowanceOf(seated(meeting), {
      ...meeting.settings,
      ...examines(meeting) && { report },
    });
  },
  members: seated,
  outline(meeting) {
    const code = meeting.status === "complete" ? finalCode(meeting) : null;
    return {
      subject: meeting.subject ?? meeting.brief,
      verdict: code && { code, label: verdictLabel(meeting, code) },
      unapplied: meeting.work?.fate === "open",
      folder: meeting.workspace?.path,
      sessions: sessionOutlines(meeting),
    };
  },
  passages,
};
