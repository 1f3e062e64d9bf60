// Apart from the schemas, so that the browser gets these without zod.
import type { Limits, Settings } from "./settings.ts";

export const MAX_TEXT = 100_000;
export const MAX_SEATS = 8;
export const MAX_CYCLES = 8;
export const MAX_REVISIONS = 5;

export const DEFAULT_LIMITS: Limits = {
  maxOutput: 8192,
  turnLimit: 300,
  timeLimit: 60,
  callLimit: null,
  costLimit: null,
};

/** The turn time with a workspace or deep research. */
export const LONG_TURN_LIMIT = 900;

export const DEFAULT_SETTINGS: Settings = {
  ...DEFAULT_LIMITS,
  drafter: "A",
  neutralDrafter: false,
  floor: "turns",
  cycles: 2,
  revisions: 1,
  research: false,
  deepResearch: false,
  level: "talk",
  network: false,
  shell: true,
  checks: [],
  implementLimit: 900,
  failOn: "none",
};
