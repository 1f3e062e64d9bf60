// One word, tone and icon for each stance, vote and kind of entry, wherever it shows.
import type { Entry } from "../../src/rules/meeting/entries.ts";
import type { Stance, Vote } from "../../src/rules/meeting/events.ts";
import type { Look } from "../proceeding/looks.tsx";

export const POSITIONS: Record<Stance | Vote, Look> = {
  "agree": { label: "Agrees", tone: "good", icon: "check" },
  "disagree": { label: "Disagrees", tone: "bad", icon: "close" },
  "need-info": { label: "Needs information", tone: "warn", icon: "question" },
  "approve": { label: "Approves", tone: "good", icon: "check" },
  "object": { label: "Objects", tone: "bad", icon: "close" },
  "abstain": { label: "Abstains", tone: "warn", icon: "minus" },
};

const DEEDS: Record<Exclude<Entry["kind"], "floor" | "ballot">, Look> = {
  opening: { label: "Opens", tone: "neutral" },
  division: { label: "Calls for a debate", tone: "warn" },
  draft: { label: "Drafts", tone: "neutral", icon: "edit" },
  failure: { label: "Failed", tone: "neutral", icon: "alert" },
  checks: { label: "Ran the checks", tone: "neutral" },
  owner: { label: "Speaks", tone: "neutral" },
  notice: { label: "Adjusts", tone: "neutral" },
};

const EXAMINES: Look = { label: "Examines", tone: "neutral" };

/** What an entry's author did. */
export function lookOf(entry: Entry): Look {
  if (entry.kind === "floor") return entry.stance ? POSITIONS[entry.stance] : EXAMINES;
  if (entry.kind !== "ballot") return DEEDS[entry.kind];
  return entry.void
    ? { label: "Cast a void ballot", tone: "neutral", icon: "minus" }
    : POSITIONS[entry.vote];
}
