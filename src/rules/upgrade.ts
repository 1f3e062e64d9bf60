// Brings a stored event up to date as it is read. What is stored, and hashed, never changes.
import { DEFAULT_LIMITS, DEFAULT_SETTINGS } from "./core/defaults.ts";
import { RULES_VERSION } from "./core/log.ts";
import { Refusal } from "./core/refusal.ts";
import type { JuryEvent } from "./jury/events.ts";
import type { MeetingEvent } from "./meeting/events.ts";

type Event = MeetingEvent | JuryEvent;

/** A setting that a log lacks takes its default, so that must be how Moot behaved without it. */
export function upToDate(event: Event): Event {
  if ("rules" in event && event.rules !== undefined && event.rules > RULES_VERSION) {
    throw new Refusal(
      "conflict",
      "This record was made under newer rules. Upgrade Moot to read it.",
    );
  }
  if (event.type === "replied" && event.move?.step === "rebuttal" && event.move.leaves) {
    return { ...event, move: { ...event.move, same: false } } as JuryEvent;
  }
  if (event.type !== "convened") return event;
  return event.procedure === "jury"
    ? { ...event, settings: { ...DEFAULT_LIMITS, ...event.settings } }
    : { ...event, settings: { ...DEFAULT_SETTINGS, ...event.settings } };
}
