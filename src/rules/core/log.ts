/** An event in its place in a log. */
export interface Logged<Event = unknown> {
  /** From 1, without gaps. */
  seq: number;
  /** Milliseconds since the epoch. */
  at: number;
  /** Covers this event and, through the hash before it, all earlier ones. */
  hash: string;
  event: Event;
}

export const STATUSES = [
  "queued",
  "running",
  "paused",
  "cancelled",
  "limited",
  "failed",
  "interrupted",
  "complete",
] as const;
export type Status = typeof STATUSES[number];

export const isLive = (status: Status): boolean => status === "queued" || status === "running";

/** A log is replayed under the rules that it names: at its start, and again at each restart. */
export const RULES_VERSION = 2;
