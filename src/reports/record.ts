// The `record` export: the log as JSON lines, ending in a seal.
import { escapedJson } from "../lib/text.ts";
import type { Logged } from "../rules/core/log.ts";
import type { Proceeding, ProceedingEvent } from "../rules/procedures.ts";

export const RECORD_FORMAT = 1;

export function toRecord(state: Proceeding, events: Logged<ProceedingEvent>[]): string {
  const seal = {
    format: RECORD_FORMAT,
    events: events.length,
    hash: events.at(-1)?.hash,
    digest: state.digest,
  };
  return [...events, { seal }].map((line) => `${escapedJson(line)}\n`).join("");
}
