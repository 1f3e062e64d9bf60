// The `record` export: the log as JSON lines, ending in a seal.
import type { Logged } from "../rules/log.ts";
import type { Proceeding, ProceedingEvent } from "../rules/proceeding.ts";
import { escapedJson } from "../rules/text.ts";

export const RECORD_FORMAT = 1;

export function toRecord(state: Proceeding, events: Logged<ProceedingEvent>[]): string {
  const seal = {
    format: RECORD_FORMAT,
    events: events.length,
    hash: events.at(-1)!.hash,
    digest: state.digest,
  };
  return [...events, { seal }].map((line) => `${escapedJson(line)}\n`).join("");
}
