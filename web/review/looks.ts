import type { Severity } from "../../src/rules/core/workspace.ts";
import type { RulingKind } from "../../src/rules/review/events.ts";
import type { FindingStatus } from "../../src/rules/review/status.ts";
import type { Look } from "../proceeding/looks.tsx";
import type { Tone } from "../ui/index.ts";

export const SEVERITY_TONES: Record<Severity, Tone> = {
  critical: "bad",
  high: "bad",
  medium: "warn",
  low: "neutral",
  note: "neutral",
};

export const FINDING_LOOKS: Record<FindingStatus, Look> = {
  reproduced: { label: "reproduced", tone: "accent", icon: "play" },
  confirmed: { label: "confirmed", tone: "accent", icon: "check" },
  unconfirmed: { label: "unconfirmed", tone: "neutral", icon: "question" },
  disputed: { label: "disputed", tone: "warn", icon: "scales" },
  withdrawn: { label: "withdrawn", tone: "neutral" },
  dismissed: { label: "dismissed", tone: "neutral" },
  fixed: { label: "fixed", tone: "good", icon: "check" },
  unfounded: { label: "unfounded", tone: "neutral" },
};

export const RULING_LOOKS: Record<RulingKind, Look> = {
  confirm: { label: "confirms", tone: "accent", icon: "check" },
  refute: { label: "refutes", tone: "warn", icon: "close" },
  unsure: { label: "unsure", tone: "neutral", icon: "question" },
  duplicate: { label: "duplicate", tone: "neutral", icon: "copy" },
};
