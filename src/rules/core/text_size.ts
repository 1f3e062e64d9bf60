// A text is measured once, and each model's count of its tokens follows from that.
import type { Seat } from "./seat.ts";

export interface TextSize {
  characters: number;
  /** By OpenAI's o200k, erring high. */
  tokens: number;
  /** What other tokenizers take on top. Above all, they give each digit a token. */
  surcharge: number;
}

export const NO_TEXT: TextSize = { characters: 0, tokens: 0, surcharge: 0 };

/** For a text that is not at hand to be measured. */
export const proseOf = (characters: number): TextSize => (
  { characters, tokens: characters / 4, surcharge: 0 }
);

export const addSizes = (a: TextSize, b: TextSize): TextSize => ({
  characters: a.characters + b.characters,
  tokens: a.tokens + b.tokens,
  surcharge: a.surcharge + b.surcharge,
});

/** Whose tokens are being counted. */
export type Counted = Pick<Seat, "type" | "family" | "countFactor">;

/** Anthropic publishes no tokenizer, only that Opus 4.7 and later take about 2.5 characters a token. */
const CLAUDE = { charactersPerToken: 2.5, timesO200k: 1.4 };

function vendorCount({ type, family }: Counted, size: TextSize): number {
  const { characters, tokens, surcharge } = size;
  if (type === "anthropic" || family === "claude") {
    const byLength = characters / CLAUDE.charactersPerToken;
    return Math.max(byLength, tokens * CLAUDE.timesO200k, tokens + surcharge);
  }
  return type === "openai" || family === "gpt" ? tokens : (tokens + surcharge) * 1.05;
}

export const tokensFor = (seat: Counted, size: TextSize): number =>
  Math.ceil(vendorCount(seat, size) * (seat.countFactor ?? 1));

/** A provider's own preamble and framing, which do not grow with the prompt. */
const OVERHEAD_TOKENS = 300;
/** No tokenizer is further out. A higher count includes something that is not the prompt. */
const LARGEST_FACTOR = 3;

/**
 * A new factor for a seat whose prompt was `counted` with its present one, if that was out. It never
 * goes below 1: a server may leave cached tokens out, and the next text may be of a denser kind.
 */
export function correctedFactor(
  { countFactor = 1 }: Counted,
  counted: number,
  reported: number,
): number | undefined {
  const error = (reported - OVERHEAD_TOKENS) / counted;
  // Each change may cost the provider's cache, so a small excess stays.
  if (error <= 1 && error > 0.8) return undefined;
  const withMargin = Math.round(countFactor * error * 105) / 100;
  const factor = Math.max(1, Math.min(LARGEST_FACTOR, withMargin));
  return factor === countFactor ? undefined : factor;
}
