// What the engine needs of a workspace.
import type { Boundary, Tool, ToolResult } from "../members/member.ts";
import type { Seat } from "../rules/core/seat.ts";
import type { CheckResult, Commit, Diff, Level, WorkspaceFacts } from "../rules/core/workspace.ts";
import type { Proof, ProofResult } from "../rules/review/events.ts";
import type { ProofOfFile } from "../rules/review/ledger.ts";
import type { FileLookup } from "../rules/review/file_lookup.ts";
import type { Gate } from "../security/secrets/gate.ts";

/** One run of one meeting: from a start or resume until it halts or closes. */
export interface WorkspacePlan {
  meetingId: string;
  dataDir: string;
  /** The meeting's own folder in the data folder, where diffs are kept. */
  meetingFolder: string;
  facts: WorkspaceFacts;
  seats: Seat[];
  level: Exclude<Level, "talk">;
  network: boolean;
  shell: boolean;
  /** For a checkout that Moot made: a gate that knows the secrets of the folder that it came from. */
  throwaway?: { gate: Gate };
}

/** What a member is given for one call. */
export interface WorkspaceAccess {
  boundary: Boundary;
  tools: Tool[];
  /** For an implementer: the checks, as they are run in its checkout. */
  checks?: string[];
}

export interface FileQuote {
  file: string;
  line: number | null;
  quote: string;
}

/** `file` is the true path where one is known, and `line` the one that was claimed. */
export interface FoundQuote extends FileQuote {
  found: FileLookup;
}

/** A diff of which a member was sent only the start. */
export interface PartlySent {
  text: string;
  files: string[];
  sentLines: number;
  /** The files that the member has yet to read. */
  left: string[];
}

/** A kept diff without its skipped files. */
export interface OpenedDiff {
  text: string;
  /** Before secrets that have turned up since were hidden, which moves the pieces' offsets. */
  asKept: string;
  /** Where members can open it. */
  path: string;
}

export interface Closed {
  boundary: Boundary;
  /** What is closed in the member's own folder, by its path there. */
  names: string[];
}

export interface Workspace {
  /** Knows the workspace's secrets. */
  gate: Gate;
  /** For a member that reads files itself: the boundary, with all that holds a secret closed. */
  withoutSecrets(boundary: Boundary): Promise<Closed>;
  /** Read-only access to the owner's folder or, given a commit, to a clean checkout of it. */
  read(commit: Commit | null): Promise<WorkspaceAccess>;
  /** Looks quotes up in the files as reviewed, in order. */
  lookUp(quotes: FileQuote[], commit: Commit | null): Promise<FoundQuote[]>;
  /** The files that tools' results hold whole: of a diff or, without one, of the whole folder. */
  filesRead(results: ToolResult[], commit: Commit | null, diff?: PartlySent): Promise<string[]>;
  diff(diff: Diff): Promise<OpenedDiff>;
  /** Write access to the implementer's checkout, made on first use and kept afterwards. */
  implement(previous: Commit | null, checks?: string[]): Promise<WorkspaceAccess>;
  /** Throws away all that the implementer has done since the last candidate commit. */
  abandon(): Promise<void>;
  /** Commits what the implementer left. Refuses an empty candidate or one that touches a withheld path. */
  commit(version: number, message: string): Promise<Commit>;
  /** Runs a proof on the reviewed code and on its base, each in a fresh copy. */
  prove(proof: ProofOfFile, signal: AbortSignal): Promise<ProofResult>;
  /** Runs a proof on the commit, or on the reviewed code. Its files replace any of the same name. */
  retest(commit: Commit | null, proof: Proof, signal: AbortSignal): Promise<CheckResult>;
  /** Those of the quotes that the commit, or the reviewed code, no longer holds. */
  quotesGone<Quote extends FileQuote>(quotes: Quote[], commit: Commit | null): Promise<Quote[]>;
  /** Runs checks in order in a throwaway copy of the commit, or of the reviewed code. */
  check(
    commit: Commit | null,
    commands: string[],
    signal: AbortSignal,
    onOutput: (command: string, text: string) => void,
  ): AsyncIterable<CheckResult>;
  /** Ends helper processes and removes scratch folders. The implementer's checkout stays. */
  close(): Promise<void>;
}
