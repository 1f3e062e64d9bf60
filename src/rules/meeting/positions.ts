// Where each member stood before it had read the others, and what it has said of that since.
import { fold } from "../core/quotes.ts";
import { findEntry } from "./entries.ts";
import { debaters, type Meeting } from "./state.ts";
import type { Position } from "./verdict_types.ts";

/** Those given in this session's openings. */
export function positionsOf({ standings, entries }: Meeting): Position[] {
  return standings.flatMap(({ seat, opening, holds }) => {
    const entry = findEntry(entries, opening);
    return entry?.kind === "opening" && entry.position
      ? [{ seat, entry: entry.id, text: entry.position, holds }]
      : [];
  });
}

/** Code can tell only that every member opened with the same words. */
export function positionsAgree(meeting: Meeting): boolean {
  const wordings = positionsOf(meeting).map(({ text }) =>
    fold(text).toLowerCase().replace(/\.$/, "")
  );
  return wordings.length === debaters(meeting).length && new Set(wordings).size === 1;
}

export const describeHolding = ({ holds }: Position): string =>
  holds === null ? "not confirmed" : holds ? "held" : "given up";
