import type * as z from "zod";
import type { Prompt } from "../prompts/prompt.ts";
import type { Activity, Fault, Source, Usage } from "../rules/core/call.ts";
import type { CacheLifetime } from "../rules/core/cache.ts";
import type { CommandRun } from "../rules/core/cited_command.ts";
import type { Effort } from "../rules/core/levels.ts";
import type { Level } from "../rules/core/workspace.ts";
import type { Keeping } from "./kept.ts";
import type { Trace } from "./trace.ts";

/** A tool that Moot runs for an API member. */
export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** The path, command or query, for the record. */
  detail(input: Input): string;
  /** Returns bounded text for the model. A thrown error's message goes to the model instead. */
  run(input: Input, signal: AbortSignal): Promise<string>;
}

/** What a member's commands may reach. All paths are absolute, with links resolved. */
export interface Boundary {
  /** What this call may do: the floor of a write-level meeting is `read-only`. */
  level: Exclude<Level, "talk">;
  /** The workspace or checkout. */
  folder: string;
  /** A private folder outside `folder`, for temporary files and the diffs under review. */
  scratch: string;
  denyRead: string[];
  /** Readable within a denial, as `folder` and `scratch` are. A denial within one of these holds. */
  allowRead: string[];
  /** Paths that stay unwritable at the write level, such as git's own. */
  denyWrite: string[];
  network: boolean;
  /** False leaves a member with reading and editing files, and no commands. */
  shell: boolean;
  /** Variables for commands, on top of the minimal environment. */
  env?: Record<string, string>;
}

/** What a tool gave the model, after any cut. `detail` is the path or command. */
export interface ToolResult {
  detail: string;
  text: string;
  /** For a command that a coding CLI ran. */
  run?: CommandRun;
}

/** For Claude's cache: how many of the prompt's blocks to mark, and for how long. */
export interface CachePlan {
  blocks: number;
  lifetime: CacheLifetime;
}

/** Is told of each request of a call. The member waits for it, so that nothing goes unrecorded. */
export interface RequestMeter {
  /** Before each request but the first, with the most that it can cost. */
  begin(worst: number): Promise<void>;
  /** `inLoop` is false for a call's only request. */
  end(usage: Usage, inLoop: boolean): Promise<void>;
}

export interface Call {
  prompt: Prompt;
  /** The same for all of a meeting's calls, so that a provider routes them to one cache. */
  cacheKey: string;
  /** Without one, every block is cached for five minutes. */
  cache?: CachePlan;
  maxOutputTokens: number;
  /** Without one, the model thinks as its provider sees fit. */
  effort?: Effort;
  /** Offer the provider's own web search. */
  research: boolean;
  /** The JSON Schema that the whole reply should be constrained to. */
  schema?: Record<string, unknown>;
  /** For seats that use Moot's tools. */
  tools: Tool[];
  /** For seats with tools of their own. Without one, nothing runs. */
  boundary?: Boundary;
  /** A tool loop stops, with a `stopped` fault, before a request that could pass these dollars. */
  spendCap?: number;
  meter?: RequestMeter;
  /** The seat's correction to Moot's count of tokens. */
  countFactor?: number;
  /** For a member that can keep its own context. Without it, the call stands alone. */
  keeping?: Keeping;
  /** Gets all that is sent and received. */
  trace?: Trace;
  signal: AbortSignal;
  onText(delta: string): void;
  onActivity(activity: Activity): void;
  onToolResult?(result: ToolResult): void;
  /** For any sign of work, such as reasoning, that is neither text nor a finished use of a tool. */
  onWork?(): void;
  /** For bytes that may show only that the connection is open. */
  onKeepAlive?(): void;
  /** The longest that a tool loop may wait out an outage. */
  patienceMs?: number;
  /** A tool loop waits for `fault.waitMs`, and asks again once `over` has settled. */
  onWait?(fault: Fault, over: Promise<void>): void;
}

export interface Reply {
  /** The final message, or as much of it as arrived. */
  text: string;
  usage: Usage;
  sources: Source[];
  /** A coding CLI took a picture out after its provider had refused it, and went on. */
  droppedImages?: boolean;
  /** Absent only when the reply ended properly. */
  fault?: Fault;
}

/** Makes one attempt and never throws. The engine owns waiting, retries and deadlines. */
export interface Member {
  speak(call: Call): Promise<Reply>;
}
