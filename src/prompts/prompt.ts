/** A member's prompt is its last one plus what is new, so providers can bill most of it as cached. */
export interface Prompt {
  /** The rules: the same for every seat and step. */
  system: string;
  /** The brief and materials, then one unchanging block for each entry. Cache after the last. */
  blocks: string[];
  /** The only part that varies. It has a line `Step: NAME`. */
  tail: string;
}

/** The prompt after the rules, for a member that takes a single text. */
export const promptBody = (prompt: Prompt): string => [...prompt.blocks, prompt.tail].join("\n\n");

/** Errs high: about 3.5 ASCII characters to a token, and a token for each other character. */
export function estimateTokens(text: string): number {
  const wide = text.length - text.replace(/[^\0-~]+/g, "").length;
  return Math.ceil((text.length - wide) / 3.5 + wide);
}
