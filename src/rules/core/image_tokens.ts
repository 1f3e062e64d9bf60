// What a picture costs, by each vendor's formula.
import type { ImageFacts } from "./document.ts";
import type { Seat } from "./seat.ts";

type Size = Pick<ImageFacts, "width" | "height">;

const squares = ({ width, height }: Size, edge: number): number =>
  Math.ceil(width / edge) * Math.ceil(height / edge);

/** OpenAI first shrinks the shorter edge to 768 pixels. */
const openAiTiles = (size: Size): number =>
  squares(size, 512 * Math.max(1, Math.min(size.width, size.height) / 768));

function geminiTiles(size: Size): number {
  if (Math.max(size.width, size.height) <= 384) return 1;
  const edge = Math.floor(Math.min(size.width, size.height) / 1.5);
  return squares(size, Math.min(768, Math.max(256, edge)));
}

/** The first match holds. */
const FORMULAS: [model: RegExp, tokens: (size: Size) => number][] = [
  [/claude-(3|[a-z]+-4([-.][0-6])?(-\d{8})?$)/, (size) => Math.min(1600, squares(size, 28))],
  [/gpt-4o-mini/, (size) => 2833 + 5667 * openAiTiles(size)],
  [/gpt-.*-nano/, (size) => 2.46 * Math.min(1536, squares(size, 32))],
  [/(gpt-.*|\bo4)-mini/, (size) => 1.72 * Math.min(1536, squares(size, 32))],
  [/gpt-(4|5(\.1)?(-|$))|\bo[13]\b/, (size) => 85 + 170 * openAiTiles(size)],
  [/gpt-|codex/, (size) => 1.2 * squares(size, 32)],
  [/gemini-[12]\./, (size) => 258 * geminiTiles(size)],
  [/gemini/, () => 1120],
  [/grok/, (size) => 256 * (1 + Math.min(6, squares(size, 448)))],
];

/** The line that gives a picture its number. */
const LABEL_TOKENS = 10;

/** Newer Claude models and most open ones take a token for each square of 28 pixels. */
export function imageTokens({ model }: Pick<Seat, "model">, size: Size): number {
  const formula = FORMULAS.find(([pattern]) => pattern.test(model.toLowerCase()))?.[1];
  return LABEL_TOKENS + Math.ceil(formula ? formula(size) : squares(size, 28));
}
