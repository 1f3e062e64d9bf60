// What one call's member remembers of its own tool use, and what the call adds to that.
import { messageOf } from "../lib/errors.ts";
import { hideInOutput } from "../members/gated.ts";
import type { Tool, ToolResult } from "../members/member.ts";
import { promptRoom } from "../prompts/materials.ts";
import { notesOnResults, withResults } from "../prompts/meeting/kept_results.ts";
import type { Prompt } from "../prompts/prompt.ts";
import type { CitedCommand } from "../rules/core/cited_command.ts";
import { writes } from "../rules/core/levels.ts";
import type { Seat } from "../rules/core/seat.ts";
import type { Jury } from "../rules/jury/state.ts";
import type { Move } from "../rules/meeting/events.ts";
import { type Meeting, openCommit } from "../rules/meeting/state.ts";
import type { Gate } from "../security/secrets/gate.ts";
import { hideWithin } from "../security/secrets/record.ts";
import type { KeptResult, KeptResults, NewResult } from "../store/kept_results.ts";
import type { WorkspaceAccess } from "../workspace/workspace.ts";
import { lookUpCommand } from "./meeting/cited_commands.ts";

/** These only look, so using one again tells whether its result still holds. */
const LOOKING = ["read_file", "list_files", "search"];
/** How the `run` tool ends its result. */
const EXIT_LINE = /\n\[Exit code (-?\d+)\]$/;
const RECHECK_MS = 10_000;

interface Turn {
  proceeding: Meeting | Jury;
  seat: Seat;
  step: string;
  part?: number;
  access?: WorkspaceAccess;
  gate: Gate;
}

type Used = Omit<NewResult, "after" | "call" | "step" | "part">;

export class Memory {
  #earlier: KeptResult[] = [];
  #outdated = new Set<KeptResult>();
  #shown: KeptResult[] = [];
  #used: Used[] = [];
  #stamp: Promise<string> | undefined;

  private constructor(private kept: KeptResults, private turn: Turn) {}

  static async open(kept: KeptResults, turn: Turn): Promise<Memory> {
    const memory = new Memory(kept, turn);
    // A late opening must stay blind to any candidate that its member has looked at.
    memory.#earlier = (await kept.of(turn.seat.id))
      .filter(({ step }) => turn.step !== "opening" || step === "opening")
      .filter(({ part }) => turn.part === undefined || part === turn.part);
    // A coding CLI's commands are reported only once they have run.
    if (turn.seat.tools === "own") await memory.#stampFor("run");
    const signal = AbortSignal.timeout(RECHECK_MS);
    for (const result of memory.#earlier) {
      if (!await memory.#holds(result, signal)) memory.#outdated.add(result);
    }
    return memory;
  }

  /** For the prompt's tail. */
  get notes(): string[] {
    const results = this.#toShow;
    return notesOnResults(results, results.filter((result) => this.#outdated.has(result)));
  }

  /** The earlier results that are in the prompt and still hold. */
  get current(): ToolResult[] {
    return this.#shown.filter((result) => !this.#outdated.has(result));
  }

  addTo(composed: { prompt: Prompt; tokens: number }): { prompt: Prompt; tokens: number } {
    const { proceeding, seat } = this.turn;
    const room = promptRoom(seat, proceeding.settings.maxOutput);
    const { shown, ...fitted } = withResults(composed, this.#toShow, seat, room);
    this.#shown = shown;
    return fitted;
  }

  /** The call's tools, which now note what they return. */
  tools(documentTools: Tool[]): Tool[] {
    const { access, seat } = this.turn;
    const inWorkspace = access?.tools ?? [];
    if (seat.tools !== "moot") return inWorkspace;
    return [
      ...inWorkspace.map((tool) =>
        [...LOOKING, "run"].includes(tool.name) ? this.#noting(tool, true) : tool
      ),
      ...documentTools.map((tool) => this.#noting(tool, false)),
    ];
  }

  /** Ends the call. `reported` has a coding CLI's commands, which are kept so that it can cite them. */
  async save(reported: ToolResult[]): Promise<void> {
    const { proceeding, seat, step, part } = this.turn;
    for (const { detail, run } of reported) {
      if (!run) continue;
      const { exitCode, output } = run;
      const stamp = await this.#stampFor("run");
      this.#note({ tool: "run", detail, text: output, exitCode, stamp });
    }
    const keyOf = ({ detail, text }: ToolResult) => `${detail}\n${text}`;
    const known = new Set(this.current.map(keyOf));
    // A command's order matters, as its latest run is the one that is cited.
    const fresh = this.#used.filter((result) => result.tool === "run" || !known.has(keyOf(result)));
    const after = proceeding.procedure === "meeting" ? proceeding.entries.length : 0;
    const place = { after, call: proceeding.seq, step, part };
    await this.kept.add(seat.id, fresh.map((result) => ({ ...result, ...place })));
  }

  /** After `save`, puts what Moot saw beside each command that a move cites. */
  lookUpCommands(move: Move | undefined): void {
    if (!move) return;
    const outdated = new Set<Used>(this.#outdated);
    const ran = [...this.#earlier, ...this.#used].flatMap((result): CitedCommand[] => {
      const { detail, text, exitCode } = result;
      if (exitCode === undefined) return [];
      const output = this.turn.seat.tools === "moot" ? text.replace(EXIT_LINE, "") : text;
      const run = { exitCode, output, ...outdated.has(result) && { outdated: true } };
      return [{ command: detail, run }];
    });
    const { gate } = this.turn;
    for (const citing of [...move.step === "draft" ? [] : [move], ...move.rulings ?? []]) {
      citing.commands &&= citing.commands.map(({ command }) =>
        lookUpCommand(gate.hide(command), ran)
      );
    }
  }

  /** A coding CLI keeps a context of its own. A member that has lost the folder gets none of it. */
  get #toShow(): KeptResult[] {
    const { seat, access } = this.turn;
    return seat.tools === "moot"
      ? this.#earlier.filter(({ stamp }) => access || stamp === null)
      : [];
  }

  #noting(tool: Tool, usesFiles: boolean): Tool {
    const isCommand = tool.name === "run";
    return {
      ...tool,
      run: async (input, signal) => {
        const stamp = usesFiles ? await this.#stampFor(tool.name) : null;
        const note = (text: string, exitCode?: number | null) =>
          this.#note({ tool: tool.name, input, detail: tool.detail(input), text, exitCode, stamp });
        try {
          const output = await tool.run(input, signal);
          note(output, isCommand ? Number(EXIT_LINE.exec(output)?.[1]) : undefined);
          return output;
        } catch (error) {
          if (isCommand) note(messageOf(error), null);
          throw error;
        }
      },
    };
  }

  #note({ detail, input, text, ...rest }: Used): void {
    const { gate } = this.turn;
    const asked = hideWithin({ detail, input }, gate);
    this.#used.push({ ...rest, ...asked, text: hideInOutput(text, gate) });
  }

  async #holds(result: KeptResult, signal: AbortSignal): Promise<boolean> {
    const { access, gate } = this.turn;
    if (result.stamp === null) return true;
    if (!access) return false;
    if (result.stamp && result.stamp === await this.#stampFor(result.tool)) return true;
    const tool = access.tools.find(({ name }) => name === result.tool && LOOKING.includes(name));
    const now = await tool?.run(result.input, signal).catch(() => undefined);
    return now !== undefined && hideInOutput(now, gate) === result.text;
  }

  /** None for a read, which is quicker to repeat than a folder is to walk. */
  async #stampFor(tool: string): Promise<string> {
    return tool === "read_file" ? "" : await (this.#stamp ??= stampOf(this.turn));
  }
}

async function stampOf({ proceeding, access }: Turn): Promise<string> {
  if (!access || proceeding.procedure !== "meeting") return "";
  const { folder, level } = access.boundary;
  const commit = openCommit(proceeding);
  if (commit && !writes(level)) return commit.id;
  return await (await import("../workspace/folder_stamp.ts")).folderStamp(folder);
}
