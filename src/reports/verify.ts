// Replays an exported record, trusting nothing in it.
import * as z from "zod";
import { messageOf } from "../lib/errors.ts";
import { plural } from "../lib/format.ts";
import { type Logged, RULES_VERSION } from "../rules/core/log.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { hearingOf } from "../rules/eval/hearings.ts";
import { isVerified } from "../rules/meeting/entries.ts";
import {
  applyLogged,
  nextSteps,
  type Proceeding,
  type ProceedingEvent,
  replay,
  upToDate,
} from "../rules/procedures.ts";
import { chainHash } from "../store/chain.ts";
import { RECORD_FORMAT } from "./record.ts";
import { reportOf } from "./reports.ts";
import { formatOf } from "./results.ts";

const Line = z.strictObject({ seq: z.int(), at: z.int(), hash: z.string(), event: z.unknown() });
const Sealed = z.strictObject({
  seal: z.object({ format: z.int(), events: z.int(), hash: z.string(), digest: z.string() }),
});

export interface Verified {
  id: string;
  /** The version of the rules that gave the verdict. */
  rules: number;
  events: number;
  status: string;
  verdict: string;
  /** The tally and the caveats, as a report words them. */
  notes: string[];
  quotes: { verified: number; rejected: number };
  digest: string;
  /** It was compared with a digest obtained elsewhere. */
  digestMatched: boolean;
}

const failure = (where: string, cause: string): Refusal =>
  new Refusal("invalid", `The record fails verification ${where}: ${cause}.`);

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Throws unless the rules asked for this event. The owner's events, such as a pause, may come at any time. */
function assertDue(state: Proceeding, event: ProceedingEvent): void {
  if (event.type === "asked" && state.procedure === "eval") {
    if (state.status !== "running") throw new Error("nothing was running");
    return assertDue(hearingOf(state, event), event.event);
  }
  const [due] = nextSteps(state);
  const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
  if (event.type === "closed" && !(due?.do === "record" && same(due.event, event))) {
    throw new Error("the rules give another verdict");
  }
  if (event.type === "called") {
    const { step, seats, parts } = event;
    if (!same(due, { do: "call", step, seats, parts })) {
      throw new Error("the rules call for another step");
    }
  }
  if (event.type === "replied" && event.move && event.move.step !== state.batch?.step) {
    throw new Error("it answers a step that was not asked");
  }
  if ("rules" in event && (event.rules ?? state.rules) < state.rules) {
    throw new Error("it goes back to older rules");
  }
  const work = ["checked", "proved", "retested", "committed", "requested", "billed", "replied"]
    .includes(event.type);
  if (work && state.status !== "running") throw new Error("nothing was running");
}

function take(
  state: Proceeding | undefined,
  value: unknown,
  seq: number,
  previous: string,
): Proceeding {
  if (!Line.safeParse(value).success) throw new Error("the line is not an event");
  const logged = value as Logged<ProceedingEvent>;
  if (logged.seq !== seq) throw new Error(`event ${logged.seq} stands in its place`);
  if (logged.hash !== chainHash(previous, seq, logged.at, logged.event)) {
    throw new Error("it does not match its hash");
  }
  const next = state ?? replay([logged]);
  if (!formatOf(next).events.safeParse(upToDate(next, logged).event).success) {
    throw new Error("it is malformed");
  }
  if (!state) return next;
  assertDue(state, logged.event);
  applyLogged(state, logged);
  return state;
}

/** The state that a record leads to. Throws unless the record verifies. */
export function replayRecord(text: string, digest?: string): Proceeding {
  const values = text.split(/[\r\n]/).map((line) => line.trim()).filter(Boolean).map(parseLine);
  if (!values.some((value) => Line.safeParse(value).success)) {
    throw new Refusal(
      "invalid",
      "This is not a Moot record. Make one with `moot export ID --format record --output FILE`.",
    );
  }
  const seal = Sealed.safeParse(values.at(-1)).data?.seal;
  if (seal && seal.format > RECORD_FORMAT) {
    throw new Refusal("conflict", "A newer Moot made this record. Upgrade to verify it.");
  }
  const lines = seal ? values.slice(0, -1) : values;
  const wanted = digest?.trim().toLowerCase();
  let state: Proceeding | undefined = undefined;
  let hash = "";
  let earlier = "";
  for (const [index, value] of lines.entries()) {
    try {
      state = take(state, value, index + 1, hash);
    } catch (error) {
      throw failure(`at event ${index + 1}`, messageOf(error).replace(/\.$/, ""));
    }
    hash = (value as Logged).hash;
    if (hash === wanted) {
      earlier = `; that one is its digest at event ${index + 1} ("${
        reportOf(state).heading
      }"), and it goes on`;
    }
  }
  if (!seal || !state) {
    throw failure(`after event ${lines.length}`, "its seal is missing, so it was cut short");
  }
  if (seal.events !== lines.length || seal.hash !== hash || seal.digest !== state.digest) {
    throw failure(
      `after event ${lines.length}`,
      `its seal is that of another ending, at event ${seal.events}`,
    );
  }
  if (wanted !== undefined && wanted !== state.digest) {
    throw failure("against --digest", `its digest is ${state.digest}${earlier}`);
  }
  return state;
}

export function verifyRecord(text: string, digest?: string): Verified {
  return summarise(replayRecord(text, digest), digest !== undefined);
}

function summarise(state: Proceeding, digestMatched: boolean): Verified {
  const { id, rules, seq, status, digest } = state;
  const { heading, standfirst } = reportOf(state);
  const citations = (state.procedure === "meeting" ? state.entries : [])
    .flatMap((entry) => entry.kind === "floor" ? entry.citations : []);
  const verified = citations.filter(isVerified).length;
  const quotes = { verified, rejected: citations.length - verified };
  return {
    id,
    rules,
    events: seq,
    status,
    verdict: heading,
    notes: standfirst,
    quotes,
    digest,
    digestMatched,
  };
}

export function describeVerified(
  { rules, events, verdict, notes, quotes, digest, digestMatched }: Verified,
): string {
  return [
    `The record is intact: ${plural(events, "event")}, chained and sealed.`,
    `Transcript quotes: ${quotes.verified} verified, ${quotes.rejected} rejected.`,
    `Verdict, derived again${rules < RULES_VERSION ? ` under rules ${rules}` : ""}: ${verdict}`,
    ...notes.map((note) => `  ${note}`),
    `Digest ${digest}`,
    digestMatched
      ? "It matches --digest."
      : "To rule out a rehashed forgery, compare it with --digest.",
  ].join("\n");
}
