// Waits on a meeting or jury for as long as a client will, and says how it stands.
import { type Client, read } from "../client/client.ts";
import { follow } from "../client/follow.ts";
import { trackRecordLines } from "../contract/stats_words.ts";
import { plural } from "../lib/format.ts";
import { isLive } from "../rules/core/log.ts";
import { slotPerSeat } from "../rules/core/batch.ts";
import { nameOf } from "../rules/core/proceeding.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Proceeding } from "../rules/procedures.ts";
import { type Structured, summaryOf } from "./summary.ts";

/** What a tool needs to reach Moot's server. */
export interface ServerAccess {
  api: Client;
  /** A folder's path as the server knows it. */
  folder(path: string): string;
}

export interface ToolRequest extends ServerAccess {
  /** The client's time-out runs from here, so starting the server and the meeting count too. */
  startedAt: number;
  /** The client has stopped waiting. The meeting goes on. */
  signal: AbortSignal;
  report(progress: number, message: string): Promise<void>;
}

/** Enough to learn the present state, even with no time left to wait. */
const LOOK_MS = 5000;
const PAGE_CHARACTERS = 12_000;

function doing(state: Proceeding): string {
  const awaited = state.batch ? slotPerSeat(state.batch).filter(({ done }) => !done) : [];
  const names = awaited.map(({ seat }) => nameOf(state, seat)).join(", ");
  const step = state.batch && names ? `${state.batch.step}: waiting for ${names}` : state.status;
  return `${step} (${plural(state.spent.calls, "call")} so far)`;
}

/** The state once it stops or the time is up. Nothing, if the server cannot be heard. */
async function watch(
  call: ToolRequest,
  id: string,
  seconds: number,
): Promise<Proceeding | undefined> {
  const timeUp = new AbortController();
  const signal = AbortSignal.any([call.signal, timeUp.signal]);
  const endIn = (ms: number) => setTimeout(() => timeUp.abort(), Math.max(ms, 0));
  const left = () => call.startedAt + seconds * 1000 - Date.now();
  let timer = endIn(Math.max(left(), LOOK_MS));
  let latest: Proceeding | undefined;
  try {
    for await (const { state, connected } of follow(call.api, id, { signal, signals: false })) {
      if (!connected || !state) return undefined;
      if (!isLive(state.status)) return state;
      if (state.seq !== latest?.seq) await call.report(state.seq, `${state.id} ${doing(state)}`);
      latest = state;
      clearTimeout(timer);
      timer = endIn(left());
    }
    return latest;
  } finally {
    clearTimeout(timer);
  }
}

export async function stateNow(call: ToolRequest, id: string): Promise<Proceeding> {
  const state = await watch(call, id, 0);
  if (state) return state;
  throw new Refusal("unavailable", "Moot's server stopped answering. Try again.");
}

export async function outcome(call: ToolRequest, id: string, seconds: number): Promise<Structured> {
  const state = await watch(call, id, seconds);
  if (state && !isLive(state.status)) {
    const result = await read(call.api.meetings[":id"].$get({ param: { id } }));
    const lines = trackRecordLines(result);
    return { ...summaryOf(state, result.url), ...lines.length && { track_record: lines } };
  }
  const again = `There is no verdict yet. Call result with id ${id}; do not start it again.`;
  // Starting a server here would race with the owner's `moot server restart`.
  if (!state) throw new Refusal("unavailable", `Moot's server stopped answering. ${again}`);
  return { id: state.id, status: state.status, verdict: null, progress: doing(state), next: again };
}

export async function recordPage(
  { api }: ToolRequest,
  id: string,
  page: number,
): Promise<Structured> {
  const query = { format: "markdown" } as const;
  const whole = await (await api.meetings[":id"].export.$get({ param: { id }, query })).text();
  const letters = [...whole];
  const pages = Math.ceil(letters.length / PAGE_CHARACTERS);
  if (page > pages) throw new Refusal("invalid", `The record has ${plural(pages, "page")}.`);
  const text = letters.slice((page - 1) * PAGE_CHARACTERS, page * PAGE_CHARACTERS).join("");
  return { id, page, pages, text };
}
