// One word, tone and icon for each status and verdict, wherever it shows.
import type { Status } from "../../src/rules/core/log.ts";
import { type BaseProceeding, nameOf } from "../../src/rules/core/proceeding.ts";
import type { VerdictCode } from "../../src/rules/meeting/events.ts";
import { Badge, type IconName, MemberMark, type Tone } from "../ui/index.ts";

export interface Look {
  label: string;
  tone: Tone;
  icon?: IconName;
}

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
