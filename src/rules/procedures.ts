// A log of any procedure, folded into its state.
import { Immer } from "immer";
import { callNameOf } from "./core/batch.ts";
import { subjectOf } from "../lib/text.ts";
import { type Logged, RULES_VERSION } from "./core/log.ts";
import type { Outline, Passage } from "./core/outline.ts";
import type { Procedure, Step } from "./core/proceeding.ts";
import { Refusal } from "./core/refusal.ts";
import type { Seat } from "./core/seat.ts";
import { knownCost } from "./core/spending.ts";
import type { ProcedureName } from "./core/traits.ts";
import { evalProcedure } from "./eval/procedure.ts";
import { juryProcedure } from "./jury/procedure.ts";
import { meetingProcedure } from "./meeting/procedure.ts";

const PROCEDURES = { meeting: meetingProcedure, jury: juryProcedure, eval: evalProcedure };

type Begin = typeof PROCEDURES[ProcedureName]["begin"];
export type Proceeding = ReturnType<Begin>;
export type ProceedingEvent = Parameters<Begin>[0]["event"];
export type StateOf<Name extends ProcedureName> = Extract<Proceeding, { procedure: Name }>;

const { produce } = new Immer({ autoFreeze: false });

const procedureOf = (named: { procedure: ProcedureName }): Procedure<Proceeding, ProceedingEvent> =>
  PROCEDURES[named.procedure];

/** One function for any proceeding, made of one for each procedure. */
export function byProcedure<Args extends unknown[], Result>(
  table: { [Name in ProcedureName]: (state: StateOf<Name>, ...args: Args) => Result },
): (state: Proceeding, ...args: Args) => Result {
  return (state, ...args) => table[state.procedure](state as never, ...args);
}

/** Brings a stored event up to date as it is read. What is stored, and hashed, never changes. */
export function upToDate(
  named: { procedure: ProcedureName },
  logged: Logged<ProceedingEvent>,
): Logged<ProceedingEvent> {
  const { event } = logged;
  if ("rules" in event && event.rules !== undefined && event.rules > RULES_VERSION) {
    throw new Refusal(
      "conflict",
      "This record was made under newer rules. Upgrade Moot to read it.",
    );
  }
  return { ...logged, event: procedureOf(named).upgrade(event) };
}

/** Changes the state in place, which is several times quicker than `evolve`. */
export function applyLogged(state: Proceeding, logged: Logged<ProceedingEvent>): void {
  procedureOf(state).apply(state, upToDate(state, logged));
}

export function replay([first, ...rest]: Logged<ProceedingEvent>[]): Proceeding {
  if (first?.event.type !== "convened") {
    throw new Error("The log does not start with its convening.");
  }
  const convened = upToDate(first.event, first);
  const state = procedureOf(first.event).begin(convened);
  for (const logged of rest) applyLogged(state, logged);
  return state;
}

/** The state after more events. The old one is untouched, and shares whatever did not change. */
export function evolve<State extends Proceeding>(
  state: State,
  ...events: Logged<ProceedingEvent>[]
): State {
  return produce(state, (draft) => {
    for (const logged of events) applyLogged(draft as Proceeding, logged);
  });
}

/** The state that an event would lead to, for deciding whether to allow it. */
export function foresee<State extends Proceeding>(state: State, event: ProceedingEvent): State {
  return evolve(state, { seq: state.seq + 1, at: state.updatedAt, hash: "", event });
}

export function nextSteps(state: Proceeding): Step<ProceedingEvent>[] {
  if (state.status !== "running") return [];
  if (!state.batch) return [procedureOf(state).next(state)];
  return state.batch.slots.filter(({ done }) => !done).map((slot) => ({
    do: "ask",
    ...callNameOf(slot),
  }));
}

export function callLimitOf(state: Proceeding): number {
  return state.settings.callLimit ?? procedureOf(state).allowance(state) + state.spareCalls;
}

export const membersOf = (state: Proceeding): Seat[] => procedureOf(state).members(state);

/** Of all its sessions. */
function costOf(state: Proceeding): number | null {
  const total = { cost: 0, unpricedCalls: 0 };
  for (const { spent } of state.procedure === "meeting" ? [...state.earlier, state] : [state]) {
    total.cost += spent.cost;
    total.unpricedCalls += spent.unpricedCalls;
  }
  return knownCost(total);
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
    cost: costOf(state),
    sessions: [],
    ...result,
    subject: subjectOf(subject),
    members: state.seats.map(({ name }) => name),
  };
}

export function passagesOf(state: Proceeding): Passage[] {
  const members = state.seats.map(({ name, model, perspective }) =>
    `${name} ${model} ${perspective}`
  );
  return [...procedureOf(state).passages(state), { field: "members", text: members.join("\n") }];
}
