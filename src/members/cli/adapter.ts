// What differs between the coding CLIs.
import type { ProcessResult } from "../../host/process.ts";
import type { Fault, Source, Usage } from "../../rules/core/call.ts";
import type { Price } from "../../rules/core/seat.ts";
import type { Boundary, Call } from "../member.ts";
import type { PrivateHome } from "./homes.ts";
import type { Launch, Workdir } from "./program.ts";

export type CliType = "codex" | "claude";

export interface CliSeat {
  type: CliType;
  /** Empty is the CLI's own default. */
  model: string;
  price: Price | null;
  /** False when the CLI is signed in with an API key, and so billed by the token. */
  subscription: boolean;
}

export interface CliModel {
  id: string;
  name: string;
  contextTokens: number | null;
  sees?: boolean;
}

export interface CommandResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** One run of an installed CLI, in a workdir of its own. */
export interface CliCall {
  workdir: Workdir;
  run(launch: Launch): Promise<ProcessResult>;
}

/** A session that the CLI is to save. It has no id before its first turn. */
export interface SavedSession {
  id: string | null;
  /** What the CLI reported after its last turn. */
  usage: Usage;
}

/** What a CLI's events add up to. */
export interface CliOutcome {
  text: string;
  usage: Usage;
  sources: Source[];
  /** The CLI said that the turn was over, well or badly. */
  ended: boolean;
  sessionId?: string;
  droppedImages?: boolean;
  failure?: { message: string; status?: number; kind?: Fault["kind"] };
}

export interface CliAdapter {
  label: string;
  npmPackage: string;
  /** The oldest version on which every flag and setting was seen to do its job. */
  oldest: string;
  signInCommand: string;
  /** The variable that moves its sign-in. */
  homeVariable: string;
  signIn(session: CliCall): Promise<{ signedIn: boolean; subscription: boolean }>;
  models(session: CliCall): Promise<CliModel[]>;
  /** Without `kept`, the CLI saves nothing. */
  speak(
    session: CliCall,
    seat: CliSeat,
    call: Call,
    kept?: SavedSession,
  ): Promise<CliOutcome & { exit: ProcessResult }>;
  /** It lists other tools at each level, which spoils the cache of all that follows them. */
  toolsFollowLevel: boolean;
  privateHome(folder: string): Promise<PrivateHome>;
  /** One turn's usage, as some of what a CLI reports adds up over a session. */
  usageSince(before: Usage, now: Usage): Usage;
  /** What a line of a saved session tells: the context's size, and that it was cut to a summary. */
  readTranscript(line: unknown): { tokens?: number; summarised: boolean };
  /** Runs a command as a member would, with no model. */
  command(
    session: CliCall,
    boundary: Boundary,
    command: string,
    signal: AbortSignal,
  ): Promise<CommandResult>;
}

/** What a running total has gained. One that fell, as after a failed turn, has begun again. */
export const gained = (before: number, now: number): number => now < before ? now : now - before;

export const emptyOutcome = (): CliOutcome => ({
  text: "",
  usage: { input: 0, cachedInput: 0, output: 0, cost: null },
  sources: [],
  ended: false,
});

/** Turns chunks of output into one call for each line of JSON. Other lines are chatter. */
export function jsonLines(onValue: (value: unknown) => void): (chunk: string) => void {
  let pending = "";
  return (chunk) => {
    const [first, ...rest] = chunk.split("\n");
    const lines = [pending + first, ...rest];
    pending = lines.pop() ?? "";
    for (const line of lines) {
      let value: unknown;
      try {
        value = JSON.parse(line);
      } catch {
        continue;
      }
      onValue(value);
    }
  };
}
