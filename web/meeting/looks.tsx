// One word, tone and icon for each stance, vote and status, wherever it shows.
import type { Status } from "../../src/rules/core/log.ts";
import { type BaseProceeding, nameOf } from "../../src/rules/core/proceeding.ts";
import type { Entry } from "../../src/rules/meeting/entries.ts";
import type { Stance, VerdictCode, Vote } from "../../src/rules/meeting/events.ts";
import { Badge, type IconName, MemberMark, type Tone } from "../ui/index.ts";

export interface Look {
  label: string;
  tone: Tone;
  icon?: IconName;
}

export const POSITIONS: Record<Stance | Vote, Look> = {
  "agree": { label: "Agrees", tone: "good", icon: "check" },
  "disagree": { label: "Disagrees", tone: "bad", icon: "close" },
  "need-info": { label: "Needs information", tone: "warn", icon: "question" },
  "approve": { label: "Approves", tone: "good", icon: "check" },
  "object": { label: "Objects", tone: "bad", icon: "close" },
  "abstain": { label: "Abstains", tone: "warn", icon: "minus" },
};

export const STATUS_LOOKS: Record<Status, Look> = {
  queued: { label: "Queued", tone: "neutral" },
  running: { label: "In session", tone: "accent" },
  paused: { label: "Paused", tone: "neutral" },
  cancelled: { label: "Stopped", tone: "neutral" },
  limited: { label: "Limit reached", tone: "warn" },
  failed: { label: "Failed", tone: "bad" },
  interrupted: { label: "Interrupted", tone: "warn" },
  complete: { label: "Closed", tone: "neutral" },
};

export const VERDICT_TONES: Record<VerdictCode, Tone> = {
  "approved": "good",
  "incomplete": "warn",
  "unsettled": "warn",
  "findings": "bad",
  "objections": "bad",
  "checks-failed": "bad",
};

const DEEDS: Record<Exclude<Entry["kind"], "floor" | "ballot">, Look> = {
  opening: { label: "Opens", tone: "neutral" },
  draft: { label: "Drafts", tone: "neutral", icon: "edit" },
  failure: { label: "Failed", tone: "neutral", icon: "alert" },
  checks: { label: "Ran the checks", tone: "neutral" },
  owner: { label: "Speaks", tone: "neutral" },
  notice: { label: "Adjusts", tone: "neutral" },
};

/** What an entry's author did. */
export function lookOf(entry: Entry): Look {
  if (entry.kind === "floor") return POSITIONS[entry.stance];
  if (entry.kind !== "ballot") return DEEDS[entry.kind];
  return entry.void
    ? { label: "Cast a void ballot", tone: "neutral", icon: "minus" }
    : POSITIONS[entry.vote];
}

export function LookBadge({ look: { label, ...look } }: { look: Look }) {
  return <Badge {...look}>{label}</Badge>;
}

/** A seat's letter and name in its colour. The owner and Moot go by their initials, in ink. */
export function Speaker(
  { proceeding, by }: { proceeding: Pick<BaseProceeding, "seats">; by: string },
) {
  const name = nameOf(proceeding, by);
  return <MemberMark seat={by.length === 1 ? by : name[0]} name={name} />;
}
