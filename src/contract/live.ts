import { isPartOfMarker, withoutReasoning } from "../lib/reasoning.ts";
import type { Activity } from "../rules/core/call.ts";

/** Why a member is not being asked just now, and for how long. */
export interface Wait {
  cause: string;
  ms: number;
  /** By the server's wall clock, and only for showing. */
  until: number;
}

export const secondsLeft = ({ ms, until }: Wait, now: number): number =>
  Math.ceil(Math.min(ms, Math.max(0, until - now)) / 1000);

/** News of work in progress. It is sent to viewers and never stored. */
export type LiveUpdate =
  /** A call began. Whatever the seat had streamed before is to be forgotten. */
  | { type: "speaking"; seat: string }
  | { type: "text"; seat: string; text: string }
  | { type: "activity"; seat: string; activity: Activity }
  /** A wait for the member's provider began or, with null, ended. */
  | { type: "waiting"; seat: string; wait: Wait | null }
  | { type: "check-output"; command: string; text: string }
  /** The owner asked for a pause, which waits for the running step. */
  | { type: "pausing" }
  /** The record cannot be written for now. The meeting waits, and goes on once it can. */
  | { type: "trouble"; message: string };

/** The updates so far, folded. */
export interface Live {
  speech: Record<string, { text: string; activity: Activity[] }>;
  checks: Record<string, string>;
  waits: Record<string, Wait>;
  pausing: boolean;
  trouble: string | null;
}

const CHECK_OUTPUT_KEPT = 20_000;

export const NOTHING_LIVE: Live = {
  speech: {},
  checks: {},
  waits: {},
  pausing: false,
  trouble: null,
};

export function applyUpdate(live: Live, update: LiveUpdate): Live {
  if (update.type === "pausing") return { ...live, pausing: true };
  if (update.type === "trouble") return { ...live, trouble: update.message };
  if (update.type === "waiting") {
    const { [update.seat]: _over, ...waits } = live.waits;
    return { ...live, waits: update.wait ? { ...waits, [update.seat]: update.wait } : waits };
  }
  if (update.type === "check-output") {
    const output = ((live.checks[update.command] ?? "") + update.text).slice(-CHECK_OUTPUT_KEPT);
    return { ...live, checks: { ...live.checks, [update.command]: output } };
  }
  const { text, activity } = update.type !== "speaking" && live.speech[update.seat] ||
    { text: "", activity: [] };
  const speech = {
    text: update.type === "text" ? text + update.text : text,
    activity: update.type === "activity" ? [...activity, update.activity] : activity,
  };
  return { ...live, speech: { ...live.speech, [update.seat]: speech } };
}

/** Forgets what an event has overtaken. A reply's own words are then in its batch or entry. */
export function afterEvent(live: Live, event: { type: string; seat?: string }): Live {
  if (event.type === "halted" || event.type === "closed") return NOTHING_LIVE;
  if (event.type === "requested" || event.type === "billed") return live;
  const { [event.seat ?? ""]: _over, ...speech } = live.speech;
  return { ...live, speech, checks: event.type === "checked" ? {} : live.checks, trouble: null };
}

/** Streamed text as prose: without leading reasoning, or the JSON block that is still arriving. */
export function proseSoFar(streamed: string): string {
  const text = withoutReasoning(streamed);
  if (text.startsWith("{") || isPartOfMarker(text)) return "";
  const block = [...text.matchAll(/(?:^|\n)```json/gi)].at(-1)?.index;
  const arriving = block !== undefined && !/\n```\s*\S/.test(text.slice(block + 1));
  return (arriving ? text.slice(0, block) : text.replace(/(?:^|\n)`{1,3}(?:j|js|jso)?$/i, ""))
    .trim();
}
