import { Recent } from "../lib/recent.ts";
import type { CliType } from "../members/cli/adapter.ts";
import { type Remedy } from "../rules/core/refusal.ts";
import type { ConnectionType } from "../rules/core/seat.ts";

export const CLI_TYPES = ["codex", "claude"] as const;
export type Program = CliType | "hermes";

export const isCliType = (type: ConnectionType | "scripted"): type is CliType =>
  type === "codex" || type === "claude";

export const PROGRAM_LABELS = { codex: "Codex", claude: "Claude Code", hermes: "Hermes Agent" };

export interface ProgramStatus {
  installed: boolean;
  version: string | null;
  tooOld?: boolean;
  subscription?: boolean;
  /** What stands in the way, with the command that mends it. Null when it is ready. */
  advice: string | null;
  remedies?: Remedy[];
}

const REMEMBERED_MS = 60_000;

/** Whether the programs that can take a seat are installed, new enough and signed in. */
export class Programs {
  #statuses = new Recent<ProgramStatus>();

  status(program: Program, fresh = false): Promise<ProgramStatus> {
    return this.#statuses.get(program, fresh ? 0 : REMEMBERED_MS, async () => {
      return program === "hermes"
        ? (await import("../members/hermes/program.ts")).hermesStatus()
        : (await import("../members/cli/mod.ts")).cliStatus(program);
    });
  }
}
