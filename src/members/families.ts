import type { ConnectionType } from "../rules/core/seat.ts";

/** A model that names two, as a distilled one does, counts with the first in its name. */
const FAMILIES: [family: string, pattern: RegExp][] = [
  ["claude", /claude|\b(fable|opus|sonnet|haiku)\b/],
  ["gpt", /gpt|codex|\bo\d\b/],
  ["gemini", /gemini/],
  ["grok", /grok/],
  ["deepseek", /deepseek/],
  ["qwen", /qwen|qwq/],
  ["llama", /(?<!o)llama/],
  ["gemma", /gemma/],
  ["mistral", /(mis|mix|minis|magis|devs|codes|pix)tral/],
  ["kimi", /kimi/],
  ["glm", /glm/],
  ["phi", /\bphi/],
];

const OWN_FAMILY: Partial<Record<ConnectionType, string>> = { codex: "gpt", claude: "claude" };

/** The line of models that this one belongs to, whoever serves it. Else its name's first word. */
export function familyOf(type: ConnectionType, model: string): string {
  const name = model.toLowerCase().replace(/^.*[\\/]/s, "");
  const [earliest] = FAMILIES
    .map(([family, pattern]) => ({ family, at: name.search(pattern) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  return earliest?.family ?? OWN_FAMILY[type] ?? name.match(/\p{L}+/u)?.[0] ?? type;
}
