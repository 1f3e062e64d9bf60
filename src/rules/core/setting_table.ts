// Every setting, declared once. Types, schemas, flags, help, MCP inputs and web fields are made from
// this table. It imports no zod, so that the browser and `moot --help` can load it.
import { EFFORTS, LEVELS, SEVERITIES } from "./levels.ts";

/** A number whose default is null may be set to null, for no limit of the owner's. */
type Kind =
  | { kind: "whole"; min: number; max: number; default: number | null }
  | { kind: "positive"; max?: number; default: number | null }
  | { kind: "switch"; default: boolean }
  | { kind: "choice"; choices: readonly string[]; default: string }
  | { kind: "member"; default: string }
  | { kind: "commands"; max: number; default: string[] };

/** Where a setting's flag and field appear. A jury has only the limits. */
export const SECTIONS = ["procedure", "workspace", "limits"] as const;

export type Setting = Kind & {
  flag: string;
  /** Names it in a form and in an error. */
  label: string;
  unit?: string;
  /** What `--help` calls its value, where neither the unit nor the kind says it. */
  value?: string;
  help: string;
  /** The default in words, where its value does not say it all. */
  usually?: string;
  /** Shown under its field, and to agents. */
  hint?: string;
  section: typeof SECTIONS[number];
  /** A council keeps or leaves out a group at a time, and never holds a setting without one. */
  group?: string;
  /** In a council's summary. `#` is the value, and `(s)` a plural ending. */
  summary?: string;
  /** It cannot change on resuming or reconvening. */
  fixed?: true;
  /** The MCP tools that take it. */
  tools?: readonly string[];
};

export const SETTINGS = {
  maxOutput: {
    flag: "max-output",
    kind: "whole",
    min: 256,
    max: 1_000_000,
    default: null,
    label: "Output tokens per call",
    value: "TOKENS",
    help: "Output for each API call",
    usually: "8192; more for a model that thinks",
    hint: "Left empty: 8,192, and more for a model that thinks.",
    section: "limits",
    group: "limits",
    summary: "# token(s) a call",
  },
  effort: {
    flag: "effort",
    kind: "choice",
    choices: ["default", ...EFFORTS],
    default: "default",
    label: "Effort",
    help: "How hard reasoning models think",
    usually: "each connection's own",
    hint: "How hard reasoning models think.",
    section: "limits",
    group: "limits",
    summary: "# effort",
    tools: ["ask", "review"],
  },
  turnLimit: {
    flag: "turn-limit",
    kind: "whole",
    min: 10,
    max: 3600,
    default: 1200, // Vendors advise 15 to 20 minutes for a model that reasons in silence.
    label: "Turn time",
    unit: "seconds",
    help: "Longest silence or outage in a turn",
    section: "limits",
    group: "limits",
    summary: "# s a turn",
  },
  timeLimit: {
    flag: "time-limit",
    kind: "positive",
    max: 1440,
    default: 60,
    label: "Time limit",
    unit: "minutes",
    help: "Active time for the session",
    section: "limits",
    group: "limits",
    summary: "# min",
  },
  callLimit: {
    flag: "call-limit",
    kind: "whole",
    min: 1,
    max: 10_000,
    default: null,
    label: "Call limit",
    help: "Model calls for the session",
    usually: "the allowance",
    section: "limits",
    group: "limits",
    summary: "# call(s)",
  },
  costLimit: {
    flag: "cost-limit",
    kind: "positive",
    default: null,
    label: "Cost limit",
    unit: "dollars",
    help: "Halt before a step that could pass this",
    section: "limits",
    group: "limits",
    summary: "at most #",
  },
  drafter: {
    flag: "drafter",
    kind: "member",
    default: "A",
    label: "Drafter",
    help: "Who writes the answer",
    usually: "the first seat",
    section: "procedure",
    group: "drafter",
    fixed: true,
  },
  neutralDrafter: {
    flag: "neutral-drafter",
    kind: "switch",
    default: false,
    label: "Neutral drafter",
    help: "The drafter neither debates nor votes",
    section: "procedure",
    group: "drafter",
    fixed: true,
  },
  floor: {
    flag: "floor",
    kind: "choice",
    choices: ["auto", "turns", "rounds"],
    default: "auto",
    label: "Floor",
    help: "Debate only what is in dispute, or always: one at a time or all at once",
    hint:
      "Auto debates only when members disagree. Turns and rounds always debate: one at a time, or all at once.",
    section: "procedure",
    group: "floor",
    summary: "in #",
    tools: ["ask", "review"],
  },
  cycles: {
    flag: "cycles",
    kind: "whole",
    min: 1,
    max: 8,
    default: 2,
    label: "Cycles",
    help: "Turns for each member in all",
    hint: "A turn for each member. Consensus ends the floor sooner.",
    section: "procedure",
    group: "cycles",
    summary: "# cycle(s)",
    tools: ["ask", "review"],
  },
  revisions: {
    flag: "revisions",
    kind: "whole",
    min: 0,
    max: 5,
    default: 1,
    label: "Revisions",
    help: "New drafts after an objection or failed check",
    hint: "New drafts after an objecting ballot or a failed check.",
    section: "procedure",
    group: "revisions",
    summary: "# revision(s)",
  },
  research: {
    flag: "research",
    kind: "switch",
    default: false,
    label: "Research",
    help: "Let members who can browse search the web",
    section: "procedure",
    group: "research",
    tools: ["ask"],
  },
  deepResearch: {
    flag: "deep-research",
    kind: "switch",
    default: false,
    label: "Deep research",
    help: "Have them search first, and weigh several sources",
    section: "procedure",
    group: "research",
  },
  level: {
    flag: "level",
    kind: "choice",
    choices: LEVELS,
    default: "talk",
    label: "Level",
    help: "What members may do; at talk a review's diff is still sent",
    usually: "read-only with a folder",
    section: "workspace",
  },
  network: {
    flag: "network",
    kind: "switch",
    default: false,
    label: "Allow the network",
    help: "Let the implementer and the checks use the network",
    hint: "For the implementer and the checks. They could then send your code elsewhere.",
    section: "workspace",
  },
  shell: {
    flag: "shell",
    kind: "switch",
    default: true,
    label: "Shell",
    help: "Whether members may run commands, or only read files",
    usually: "they may",
    section: "workspace",
  },
  checks: {
    flag: "check",
    kind: "commands",
    max: 20,
    default: [],
    label: "Checks",
    help: "Run on the candidate commit or the reviewed code, sandboxed",
    hint:
      "One command a line. Moot runs them on the candidate or the reviewed code, and members see the results.",
    section: "workspace",
  },
  implementLimit: {
    flag: "implement-limit",
    kind: "whole",
    min: 60,
    max: 14_400,
    default: 900,
    label: "Implementer time",
    unit: "seconds",
    help: "Time for the implementer, and again for the checks",
    hint: "For each version of the change, and as long again for its checks.",
    section: "workspace",
  },
  failOn: {
    flag: "fail-on",
    kind: "choice",
    choices: [...SEVERITIES, "none"],
    default: "none",
    label: "Severity to fail on",
    value: "SEVERITY",
    help: "Exit 2 on a finding this severe",
    usually: "high, with a playbook",
    section: "workspace",
    fixed: true,
  },
} as const satisfies Record<string, Setting>;
