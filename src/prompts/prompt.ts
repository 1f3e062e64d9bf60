import { type Counted, tokensFor } from "../rules/core/text_size.ts";
import { measureText } from "./measure.ts";

export interface PromptImage {
  /** The file, which is read only as the request is sent. */
  path: string;
  mediaType: string;
  tokens: number;
}

/** A member's prompt is its last one plus what is new, so providers can bill most of it as cached. */
export interface Prompt {
  /** The rules: the same for every seat and step. */
  system: string;
  /** They go before the first block, and so within every cached prefix. */
  images?: PromptImage[];
  /** The brief and materials, then one unchanging block for each entry. Cache after the last. */
  blocks: string[];
  /** The only part that varies. It has a line `Step: NAME`. */
  tail: string;
}

/** The prompt after the rules, for a member that takes a single text. */
export const promptBody = (prompt: Prompt): string => [...prompt.blocks, prompt.tail].join("\n\n");

/** How many blocks come before the first entry or tool result. Those are never shortened. */
export function materialsEnd(blocks: string[]): number {
  const end = blocks.findIndex((block) => /^<(entry|tool-result)[ >]/.test(block));
  return end < 0 ? blocks.length : end;
}

/** What declaring one of Moot's tools adds to a request. */
export const TOKENS_PER_TOOL = 150;

/** Errs high. With no seat, it counts as OpenAI does. */
export function estimateTokens(text: string, seat?: Counted): number {
  const size = measureText(text);
  return seat ? tokensFor(seat, size) : size.tokens;
}
