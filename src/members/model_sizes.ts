// What a model's name says of its size and its thinking, for when no list or table knows it.

type ByName = [pattern: RegExp, tokens: number][];

/** Without the vendor's prefix, a cloud's region or a router's `:suffix`. */
const bareName = (model: string): string =>
  model.toLowerCase().replace(/^.*[\\/]/s, "").replace(/^([a-z]+\.)+/, "");

const lookUp = (table: ByName, model: string): number | null =>
  table.find(([pattern]) => pattern.test(bareName(model)))?.[1] ?? null;

const CLAUDE_5_ON = /^claude-[a-z]+-([5-9]|\d\d)\b/;
const CLAUDE_4_6_ON = /^claude-[a-z]+-4[-.][6-9]\b/;

/** OpenAI's figures are its limits on input, which are below its context windows. */
const CLOSED_CONTEXTS: ByName = [
  [/^gpt-[\d.]+-chat/, 128_000],
  [/^gpt-([5-9]|\d\d)\b.*-(mini|nano|codex)/, 272_000],
  [/^gpt-(5\.[4-9]|[6-9]|[12]\d)\b/, 922_000],
  [/^gpt-5/, 272_000],
  [/^(chat)?gpt-4(o|\.\d)/, 128_000],
  [/^o\d\b/, 200_000],
  [CLAUDE_5_ON, 1_000_000],
  [/^claude-/, 200_000],
  [/^gemini-/, 1_000_000],
  [/^grok-([4-9]|\d\d)/, 256_000],
  [/^grok-/, 131_072],
];

const OPEN_CONTEXTS: ByName = [
  [/^(gpt-oss|deepseek|kimi|glm-[4-9]|minimax|qwen-?[3-9]|gemma-?[3-9])/, 128_000],
  [/llama-?(3\.[1-9]|[4-9]\b)|^(mistral-(large|medium)|(magis|devs|codes)tral)/, 128_000],
];

/** An open model on the owner's own server has whatever context that server was started with. */
export const familyContext = (model: string, hosted: boolean): number | null =>
  lookUp(hosted ? [...CLOSED_CONTEXTS, ...OPEN_CONTEXTS] : CLOSED_CONTEXTS, model);

/** Claude Code asks 128,000 for the newest Claude models, and Gemini writes 65,536 in a request. */
const THINKING_ROOMS: ByName = [
  [CLAUDE_5_ON, 128_000],
  [CLAUDE_4_6_ON, 64_000],
  [/^gemini-(2\.5|[3-9]|\d\d|(pro|flash|flash-lite)-latest)/, 65_536],
  [/^(gpt-([5-9]|[12]\d)\b|gpt-oss|codex|o\d\b|grok-(3-mini|[4-9]|\d\d|code|build))/, 32_000],
  [/think|reason|qwq|qwen-?[3-9]|magistral|deepseek-(r\d|v3\.\d|v[4-9])/, 32_000],
  [/glm-(4\.[5-9]|[5-9])|minimax-m|kimi-k(2\.\d|[3-9])/, 32_000],
];

/** The output tokens that a reasoning model should have. Null for any other. */
export const thinkingRoom = (model: string): number | null =>
  /non-reasoning|no-?think|-chat\b|-instruct\b/.test(model) ? null : lookUp(THINKING_ROOMS, model);

/** From 4.6 on, Claude decides how long to think. Earlier ones take a budget of tokens. */
export const thinksAdaptively = (model: string): boolean =>
  [CLAUDE_5_ON, CLAUDE_4_6_ON].some((pattern) => pattern.test(bareName(model)));
