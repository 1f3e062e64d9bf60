import { isPartOfMarker, withoutReasoning } from "../lib/reasoning.ts";
import type { Activity } from "../rules/core/call.ts";

/** News of work in progress. It is sent to viewers and never stored. */
export type Signal =
  /** A call began. Whatever the seat had streamed before is to be forgotten. */
  | { type: "speaking"; seat: string }
  | { type: "text"; seat: string; text: string }
  | { type: "activity"; seat: string; activity: Activity }
  | { type: "check-output"; command: string; text: string }
  /** The owner asked for a pause, which waits for the running step. */
  | { type: "pausing" }
  /** The record cannot be written for now. The meeting waits, and goes on once it can. */
  | { type: "trouble"; message: string };

/** The signals so far, folded. */
export interface Live {
  speech: Record<string, { text: string; activity: Activity[] }>;
  checks: Record<string, string>;
  pausing: boolean;
  trouble: string | null;
}

const CHECK_OUTPUT_KEPT = 20_000;

export const SILENCE: Live = { speech: {}, checks: {}, pausing: false, trouble: null };

export function hear(live: Live, signal: Signal): Live {
  if (signal.type === "pausing") return { ...live, pausing: true };
  if (signal.type === "trouble") return { ...live, trouble: signal.message };
  if (signal.type === "check-output") {
    const output = ((live.checks[signal.command] ?? "") + signal.text).slice(-CHECK_OUTPUT_KEPT);
    return { ...live, checks: { ...live.checks, [signal.command]: output } };
  }
  const { text, activity } = signal.type !== "speaking" && live.speech[signal.seat] ||
    { text: "", activity: [] };
  const speech = {
    text: signal.type === "text" ? text + signal.text : text,
    activity: signal.type === "activity" ? [...activity, signal.activity] : activity,
  };
  return { ...live, speech: { ...live.speech, [signal.seat]: speech } };
}

/** Forgets what an event has overtaken. A reply's own words are then in its batch or entry. */
export function afterEvent(live: Live, event: { type: string; seat?: string }): Live {
  if (event.type === "halted" || event.type === "closed") return SILENCE;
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
