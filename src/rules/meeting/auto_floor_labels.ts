// What the `auto` floor left unheard, where the stop reason alone would claim too much.
import { nameOf } from "../core/proceeding.ts";
import { hasConsent, isUndebated } from "./auto_floor.ts";
import { active, approvers, examines, type Meeting } from "./state.ts";

function undebatedLabels(meeting: Meeting): string[] {
  if (!meeting.candidate) return [];
  const givenUp = meeting.standings.filter(({ holds }) => holds === false).map(({ seat }) =>
    `${nameOf(meeting, seat)} gave up its opening position in its ballot, without a debate.`
  );
  // With consent, the stop reason says that there was no debate.
  return hasConsent(meeting) ? givenUp : ["There was no debate.", ...givenUp];
}

/** An `agree` that predates the last cycle counted toward consensus, and no approval bears it out. */
function earlyAgreementLabels(meeting: Meeting): string[] {
  const { floor, entries, session, settings } = meeting;
  if (floor.closed !== "consensus" || examines(meeting)) return [];
  const borneOut = [settings.drafter, ...approvers(meeting)];
  const turns = entries.filter((entry) => entry.kind === "floor")
    .filter((turn) => turn.session === session);
  return active(meeting).filter(({ seat }) => !borneOut.includes(seat)).flatMap(({ seat }) => {
    const cycle = turns.findLast(({ by }) => by === seat)?.cycle;
    return cycle && cycle < floor.cycles
      ? `${nameOf(meeting, seat)} agreed in cycle ${cycle}, and was not called to the floor again.`
      : [];
  });
}

export const autoFloorLabels = (meeting: Meeting): string[] =>
  isUndebated(meeting) ? undebatedLabels(meeting) : earlyAgreementLabels(meeting);
