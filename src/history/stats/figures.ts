// What the statistics need of one log. It holds none of a meeting's words.
import type { Logged } from "../../rules/core/log.ts";
import { seatOf } from "../../rules/core/proceeding.ts";
import type { VerdictCode } from "../../rules/meeting/events.ts";
import { sessionsOf } from "../../rules/meeting/sessions.ts";
import { examines, type Meeting } from "../../rules/meeting/state.ts";
import type { Proceeding, ProceedingEvent } from "../../rules/procedures.ts";
import { findingsOf } from "../../rules/review/findings.ts";
import { stillStands } from "../../rules/review/status.ts";
import { type CallFigures, callFigures } from "./calls.ts";
import { type ScoredVerdict, scoredVerdicts } from "./scored_verdicts.ts";

/** Raise it when what is counted changes, and stored figures are made again. */
export const FIGURES_VERSION = 1;

interface FindingFigures {
  id: string;
  /** A model for each seat that found it. */
  foundBy: string[];
  stood: boolean;
  dismissed: boolean;
}

export interface Figures {
  version: number;
  seq: number;
  repository: string | null;
  /** The earlier review whose findings it carries, under the same ids. */
  follows?: string;
  calls: CallFigures[];
  findings: FindingFigures[];
  outcomes: { session: number; verdict: VerdictCode; right: boolean }[];
  verdicts: ScoredVerdict[];
}

/** Under rules 1 the drafter listed all findings, so who found one is not known. */
function findingFigures(meeting: Meeting): FindingFigures[] {
  if (!examines(meeting)) return [];
  const { findings, setAside } = findingsOf(meeting);
  // What an earlier review found is counted there.
  return [...findings, ...setAside].filter(({ foundEarlierBy }) => !foundEarlierBy).map((
    { id, foundBy, status },
  ) => ({
    id,
    foundBy: foundBy.map((seat) => seatOf(meeting, seat).model),
    stood: stillStands(status) || status === "fixed",
    dismissed: status === "dismissed",
  }));
}

function outcomeFigures(meeting: Meeting): Figures["outcomes"] {
  if (!meeting.outcomes) return [];
  return sessionsOf(meeting).flatMap(({ session, verdict }) => {
    const right = meeting.outcomes?.[session];
    return right === undefined ? [] : [{ session, verdict: verdict.code, right }];
  });
}

function repositoryIn({ workspace }: Meeting): string | null {
  if (!workspace) return null;
  const { path, subfolder } = workspace;
  return subfolder ? path.slice(0, -subfolder.length - 1) : path;
}

export function figuresOf(state: Proceeding, log: Logged<ProceedingEvent>[]): Figures {
  const isMeeting = state.procedure === "meeting";
  return {
    version: FIGURES_VERSION,
    seq: state.seq,
    repository: isMeeting ? repositoryIn(state) : null,
    follows: isMeeting ? state.recall?.review : undefined,
    calls: callFigures(state, log),
    findings: isMeeting ? findingFigures(state) : [],
    outcomes: isMeeting ? outcomeFigures(state) : [],
    verdicts: scoredVerdicts(state, log),
  };
}
