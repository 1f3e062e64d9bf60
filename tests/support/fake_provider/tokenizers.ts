// Counts as vendors do, for a script's `usage`.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export const TOKENIZERS = {
  openai: countTokens,
  /** Anthropic's is not published: this is its stated 2.5 characters, or more for dense text. */
  anthropic: (text) => Math.ceil(Math.max(text.length / 2.5, countTokens(text) * 1.35)),
  /** Gemma's and Qwen's differ from o200k above all in giving each digit a token. */
  gemini: (text) =>
    (text.match(/\d{1,3}/g) ?? []).reduce((sum, { length }) => sum + length - 1, countTokens(text)),
};
