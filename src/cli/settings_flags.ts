// The flags that stand for a meeting's settings, in the groups that commands combine.
import type { SeatChoice } from "../contract/connection.ts";
import { LEVELS, SEVERITIES } from "../rules/core/levels.ts";
import type { Settings } from "../rules/core/settings.ts";
import type { Flags, Values } from "./command.ts";

export const SEAT_FLAGS = {
  council: { value: "NAME", help: "A saved council; other flags win over its settings" },
  members: { value: "A,B=ROLE", help: "2 to 8 connections, each with an optional perspective" },
} as const satisfies Flags;

export const DRAFTER_FLAGS = {
  "drafter": { value: "MEMBER", help: "Who writes the answer (the first seat)" },
  "neutral-drafter": { negatable: true, help: "The drafter neither debates nor votes" },
} as const satisfies Flags;

export const DEBATE_FLAGS = {
  "floor": {
    value: "FLOOR",
    choices: ["turns", "rounds"],
    help: "One at a time (default), or all at once",
  },
  "cycles": { value: "N", number: true, help: "Turns for each member in all, 1 to 8 (2)" },
  "revisions": {
    value: "N",
    number: true,
    help: "New drafts after an objection or failed check, 0 to 5 (1)",
  },
  "research": { negatable: true, help: "Let members who can browse search the web" },
  "deep-research": { negatable: true, help: "Have them search first, and weigh several sources" },
} as const satisfies Flags;

export const LIMIT_FLAGS = {
  "max-output": { value: "TOKENS", number: true, help: "Output for each API call (8192)" },
  "turn-limit": {
    value: "SECONDS",
    number: true,
    help: "Time for a turn (300; 900 with a folder or deep research)",
  },
  "time-limit": { value: "MINUTES", number: true, help: "Active time for the session (60)" },
  "call-limit": { value: "N", number: true, help: "Model calls for the session (the allowance)" },
  "cost-limit": { value: "DOLLARS", number: true, help: "Halt before a step that could pass this" },
} as const satisfies Flags;

export const LEVEL_FLAGS = {
  "level": {
    value: "LEVEL",
    choices: LEVELS,
    help: "What members may do (read-only with a folder). At talk a review's diff is still sent",
  },
  "shell": {
    negatable: true,
    help: "Whether members may run commands, or only read files (they may)",
  },
  "check": { value: "COMMAND", repeatable: true, help: "Run on the candidate commit, sandboxed" },
  "network": { negatable: true, help: "Let the implementer and the checks use the network" },
  "implement-limit": {
    value: "SECONDS",
    number: true,
    help: "Time for the implementer, and again for the checks (900)",
  },
  "acknowledge": { help: "Accept that uncommitted work is left out of the checkout" },
  "acknowledge-full-access": {
    help: "Accept that full-access has no boundary, and withholds no file",
  },
} as const satisfies Flags;

export const FAIL_ON_FLAG = {
  "fail-on": {
    value: "SEVERITY",
    choices: [...SEVERITIES, "none"],
    help: "Exit 2 on a finding this severe (high, with a playbook)",
  },
} as const satisfies Flags;

type SettingFlags = Values<
  & typeof DRAFTER_FLAGS
  & typeof DEBATE_FLAGS
  & typeof LIMIT_FLAGS
  & typeof LEVEL_FLAGS
  & typeof FAIL_ON_FLAG
>;

/** A flag that was not given is undefined, and so is left out of the request. */
export const settingsFrom = (flags: SettingFlags): Partial<Settings> => ({
  // A capital would be taken for a seat's letter, ahead of a connection that is named so.
  drafter: flags.drafter?.toLowerCase(),
  neutralDrafter: flags["neutral-drafter"],
  floor: flags.floor,
  cycles: flags.cycles,
  revisions: flags.revisions,
  research: flags.research,
  deepResearch: flags["deep-research"],
  maxOutput: flags["max-output"],
  turnLimit: flags["turn-limit"],
  timeLimit: flags["time-limit"],
  callLimit: flags["call-limit"],
  costLimit: flags["cost-limit"],
  level: flags.level,
  shell: flags.shell,
  checks: flags.check,
  network: flags.network,
  implementLimit: flags["implement-limit"],
  failOn: flags["fail-on"],
});

export const acknowledgementsFrom = (
  flags: Values<typeof LEVEL_FLAGS>,
): { acknowledge?: boolean; acknowledgeFullAccess?: boolean } => ({
  acknowledge: flags.acknowledge,
  acknowledgeFullAccess: flags["acknowledge-full-access"],
});

/** `gpt,claude=Skeptic`. */
export function membersFrom(list: string | undefined): SeatChoice[] | undefined {
  return list?.split(",").filter((item) => item.trim()).map((item) => {
    const [connection, ...perspective] = item.split("=");
    return {
      connection: connection.trim(),
      perspective: perspective.join("=").trim() || undefined,
    };
  });
}
