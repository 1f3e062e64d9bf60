// A log of either procedure, folded into its state.
import { Immer } from "immer";
import { subjectOf } from "../lib/text.ts";
import type { Logged } from "./core/log.ts";
import type { Outline, Passage } from "./core/outline.ts";
import type { Procedure, Step } from "./core/proceeding.ts";
import type { JuryEvent } from "./jury/events.ts";
import { juryProcedure } from "./jury/procedure.ts";
import type { Jury } from "./jury/state.ts";
import type { MeetingEvent } from "./meeting/events.ts";
import { meetingProcedure } from "./meeting/procedure.ts";
import { sessionOutlines } from "./meeting/sessions.ts";
import type { Meeting } from "./meeting/state.ts";
import { upToDate } from "./upgrade.ts";

export type Proceeding = Meeting | Jury;
export type ProceedingEvent = MeetingEvent | JuryEvent;

const PROCEDURES = { meeting: meetingProcedure, jury: juryProcedure };
const { produce } = new Immer({ autoFreeze: false });

function procedureOf(named: { procedure: string }): Procedure<Proceeding, ProceedingEvent> {
  return PROCEDURES[named.procedure as keyof typeof PROCEDURES] as Procedure<
    Proceeding,
    ProceedingEvent
  >;
}

const read = (logged: Logged<ProceedingEvent>): Logged<ProceedingEvent> => (
  { ...logged, event: upToDate(logged.event) }
);

export function replay(log: Logged<ProceedingEvent>[]): Proceeding {
  const [first, ...rest] = log.map(read);
  if (first?.event.type !== "convened") {
    throw new Error("The log does not start with its convening.");
  }
  const procedure = procedureOf(first.event);
  const state = procedure.begin(first);
  for (const logged of rest) procedure.apply(state, logged);
  return state;
}

/** The state after more events. The old one is untouched, and shares whatever did not change. */
export function evolve<State extends Proceeding>(
  state: State,
  ...events: Logged<ProceedingEvent>[]
): State {
  return produce(state, (draft) => {
    for (const logged of events) procedureOf(state).apply(draft as Proceeding, read(logged));
  });
}

/** The state that an event would lead to, for deciding whether to allow it. */
export function foresee<State extends Proceeding>(state: State, event: ProceedingEvent): State {
  return evolve(state, { seq: state.seq + 1, at: state.updatedAt, hash: "", event });
}

export function nextSteps(state: Proceeding): Step<ProceedingEvent>[] {
  if (state.status !== "running") return [];
  if (!state.batch) return [procedureOf(state).next(state)];
  return state.batch.slots.filter(({ done }) => !done).map(({ seat }) => ({ do: "ask", seat }));
}

export function callLimitOf(state: Proceeding): number {
  return state.settings.callLimit ?? procedureOf(state).allowance(state) + state.spareCalls;
}

export function outlineOf(state: Proceeding): Outline {
  const { id, procedure, status, createdAt, updatedAt, seq, simulated } = state;
  const { subject, ...result } = procedureOf(state).outline(state);
  return {
    id,
    procedure,
    status,
    createdAt,
    updatedAt,
    seq,
    simulated,
    ...result,
    subject: subjectOf(subject),
    sessions: state.procedure === "meeting" ? sessionOutlines(state) : [],
    members: state.seats.map(({ name }) => name),
  };
}

export function passagesOf(state: Proceeding): Passage[] {
  const members = state.seats.map(({ name, model, perspective }) =>
    `${name} ${model} ${perspective}`
  );
  return [...procedureOf(state).passages(state), { field: "members", text: members.join("\n") }];
}
