// The I/O that a procedure supplies. The loop that calls it, in run.ts, is the same for all.
import type { LiveUpdate } from "../contract/live.ts";
import type { Boundary, CachePlan, Tool, ToolResult } from "../members/member.ts";
import type { Prompt } from "../prompts/prompt.ts";
import type { Reading } from "../prompts/reply.ts";
import type { FilesRead, Part } from "../rules/core/call.ts";
import type { ImageCounts } from "../rules/core/images.ts";
import { type Advice } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";
import type { Proceeding, ProceedingEvent } from "../rules/procedures.ts";
import type { Gate } from "../security/secrets/gate.ts";

/** All that is needed to ask one member for its part in the open batch. */
export interface Question {
  prompt: Prompt;
  promptTokens: number;
  /** The engine adds this. */
  cache?: CachePlan;
  /** What this member is not shown whole. */
  unread: string[];
  /** How many pictures of each document the prompt holds. */
  images?: ImageCounts;
  seconds: number;
  /** `seconds` is the implementer's limit, not the turn limit. */
  implementing?: boolean;
  /** The member acts for all, so its own earlier calls must not sway this one, nor this one them. */
  standsAlone?: boolean;
  research: boolean;
  tools: Tool[];
  boundary?: Boundary;
  /** The secrets gate, if it must know a workspace's secrets or what the owner included. */
  gate?: Gate;
  /** For a second asking, and for a model that has shown that it needs one. */
  schema?: () => Record<string, unknown>;
  /** What a scripted seat says. */
  script: () => string;
  /** What the member has read, given all that its tools returned. */
  filesRead?(results: ToolResult[]): Promise<FilesRead[]>;
  read(reply: string, results: ToolResult[]): Reading<unknown> | Promise<Reading<unknown>>;
  /** What must be kept of a reply that is not counted. */
  salvage?(reply: string): Promise<object | undefined>;
}

/** `unfit` says why the member cannot be asked at all. */
export type Asking = Question | { unfit: Advice };

export interface Driver<State extends Proceeding = Proceeding> {
  /** Events to record before the first step, such as which documents are shown. */
  opening: ProceedingEvent[];
  question(state: State, seat: Seat, step: string, part?: Part): Asking | Promise<Asking>;
  /** Does a step that calls no model. Returns no event if it was stopped. */
  perform?(
    state: State,
    step: "commit" | "check" | "prove",
    stop: AbortSignal,
    publish: (update: LiveUpdate) => void,
  ): Promise<ProceedingEvent[]>;
  close?(): Promise<void>;
}
