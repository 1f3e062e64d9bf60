// The one part of a prompt that varies: who is asked, for what, and with which abilities.
import phrases from "../../../data/prompts/meeting/phrases.json" with { type: "json" };
import { perspectiveText } from "../../contract/perspectives.ts";
import type { Part } from "../../rules/core/call.ts";
import { alias } from "../../rules/core/letters.ts";
import { writes } from "../../rules/core/levels.ts";
import { seated } from "../../rules/core/proceeding.ts";
import { searchesBesideTools } from "../../rules/core/search_support.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { isUndebated } from "../../rules/meeting/auto_floor.ts";
import { candidateOf, nextVersion } from "../../rules/meeting/candidate.ts";
import { owesWordOnPosition } from "../../rules/meeting/change_of_mind.ts";
import type { StepName } from "../../rules/meeting/events.ts";
import {
  composesReport,
  draftOf,
  heirOf,
  type Meeting,
  openObjections,
  standingOf,
  visibleEntries,
} from "../../rules/meeting/state.ts";
import { fill, frame, lines } from "../markup.ts";
import { askAgain } from "../reply.ts";
import { reviewInstruction } from "../review/instructions.ts";
import { ledgerText } from "../review/ledger_text.ts";
import { stepNote } from "./step_notes.ts";
import { MEETING_TEMPLATES } from "./templates.ts";

export interface Situation {
  step: StepName;
  seat: Seat;
  part?: Part;
  /** Members with Moot's tools can search the documents. */
  documentTools: boolean;
  /** Whether a member with Moot's tools has a shell on this machine. */
  sandboxedShell: boolean;
  /** Whether Moot could run a finding's proof. */
  canProve?: boolean;
  /** Lines on where things are, such as the checkout or a diff that did not fit. */
  notes: string[];
}

export function researches(meeting: Meeting, seat: Seat, documentTools: boolean): boolean {
  const { research, deepResearch } = meeting.settings;
  const hasTools = opensFiles(meeting, seat) || documentTools;
  return seat.browses && (research || deepResearch) && (!hasTools || searchesBesideTools(seat));
}

export const opensFiles = ({ settings }: Meeting, seat: Seat): boolean =>
  settings.level !== "talk" && seat.tools !== "none";

function abilitiesOf(meeting: Meeting, seat: Seat, situation: Situation): string {
  const { level, shell, network, drafter } = meeting.settings;
  const implementing = situation.step === "draft" && seat.id === drafter && writes(level);
  const commands = shell && (seat.tools === "own" || situation.sandboxedShell);
  const online = implementing && (network || level === "full-access");
  const files = opensFiles(meeting, seat);
  const abilities = [
    files && (implementing ? "read and write files" : "read files"),
    files && commands && `run commands${online ? "" : " offline"}`,
    situation.documentTools && seat.tools === "moot" && "search the documents",
  ].filter(Boolean);
  return `${abilities.join(", ") || "no tools"}, ${
    researches(meeting, seat, situation.documentTools) ? "" : "no "
  }web search`;
}

function abilities(meeting: Meeting, situation: Situation): string {
  const groups = Map.groupBy(seated(meeting), (seat) => abilitiesOf(meeting, seat, situation));
  const each = [...groups].map(([what, seats]) =>
    `${seats.map(({ id }) => id).join(", ")}: ${what}`
  );
  return `Abilities now. ${each.join(". ")}.`;
}

/** As the entries that the step may see leave them, or the list would give hidden ballots away. */
function objections(meeting: Meeting, { seat, step }: Situation): string {
  const seen = new Set(visibleEntries(meeting, step).map(({ id }) => id));
  const open = meeting.objections.filter(({ by, raisedIn, closedIn }) =>
    (by === seat.id || seen.has(raisedIn)) && !(closedIn && seen.has(closedIn))
  );
  const own = open.filter(({ by }) => heirOf(meeting, by) === seat.id).map(({ id }) => id);
  const others = open.filter(({ id }) => !own.includes(id)).map(({ id, by, target, raisedIn }) =>
    `${id} (${by}, in ${raisedIn}${target === seat.id ? ", to you" : ""})`
  );
  return lines(
    `Your open objections: ${own.join(", ") || "none"}`,
    others.length && `Others' open objections: ${others.join(", ")}`,
  );
}

function instruction(meeting: Meeting, step: StepName): string {
  const { candidate, settings, workspace, documents } = meeting;
  switch (step) {
    case "opening":
      return fill(MEETING_TEMPLATES.opening);
    case "floor": {
      const either = documents.length ? phrases.eitherEvidence : phrases.fileEvidence;
      const documentsOnly = documents.length ? phrases.documentEvidence : "";
      return fill(MEETING_TEMPLATES.floor, {
        evidence: workspace ? either : documentsOnly,
        nominates: settings.floor === "turns" ? phrases.nominates : "",
      });
    }
    case "draft":
      return fill(MEETING_TEMPLATES.draft, {
        standing: isUndebated(meeting)
          ? `${
            meeting.session > 1 ? phrases.compareFollowUp : phrases.compareOpenings
          } ${phrases.divide}`
          : phrases.floorClosed,
        dispute: isUndebated(meeting) && !openObjections(meeting).length ? "" : phrases.dispute,
        task: `${candidate ? phrases.revise : phrases.write}${
          writes(settings.level) ? ` ${phrases.implement}` : ""
        }`,
      });
    case "ballot":
      return fill(MEETING_TEMPLATES.ballot, {
        entry: candidateOf(meeting).entry,
        subject: draftOf(meeting)?.commit ? phrases.voteOnCommit : "",
      });
  }
}

export function tail(meeting: Meeting, situation: Situation): string {
  const { step, seat } = situation;
  const { review, settings, unanswered, draftFailure } = meeting;
  const correction = meeting.batch?.slots.find((slot) =>
    slot.seat === seat.id && slot.part?.number === situation.part?.number
  )?.correction;
  const speaking = step === "floor" || step === "draft" || composesReport(meeting);
  const body = lines(
    `You are ${alias(seat.id)}.`,
    seat.perspective && `Your perspective: ${perspectiveText(seat.perspective)}`,
    abilities(meeting, situation),
    researches(meeting, seat, situation.documentTools) &&
      (settings.deepResearch ? phrases.deepResearch : phrases.research),
    ...situation.notes,
    step !== "opening" && objections(meeting, situation),
    `Step: ${step}`,
    step === "floor" &&
      `Cycle: ${meeting.floor.cycles + 1} of ${
        Math.max(settings.cycles, meeting.floor.cycles + 1)
      }`,
    step === "draft" && `Candidate: ${nextVersion(meeting)}`,
    step === "ballot" && `Candidate: ${candidateOf(meeting).version}`,
    speaking && unanswered.length && fill(phrases.answerOwner, { entries: unanswered.join(", ") }),
    !review && step === "floor" && standingOf(meeting, seat.id).dissenting && phrases.dissenting,
    !review && (step === "floor" || step === "ballot") &&
      owesWordOnPosition(standingOf(meeting, seat.id), step) &&
      phrases.holds,
    step === "draft" && draftFailure?.byMoot &&
      fill(phrases.refused, { reason: draftFailure.reason }),
    !review && stepNote(meeting, step, seat.id),
    correction && askAgain(correction),
    review
      ? reviewInstruction(meeting, step, seat.id, !!situation.canProve)
      : instruction(meeting, step),
  );
  return lines(ledgerText(meeting, step, seat), frame("turn", {}, body));
}
