// Hermes' config.yaml.
import { addressOf, type ApiTarget, type Endpoint } from "../api/vendors.ts";
import type { Call } from "../member.ts";
import { PLUGIN_SETTINGS } from "./prompt_plugin.ts";

/** Hermes refuses to start with a smaller one. Moot has already fitted the prompt to the real size. */
const LEAST_CONTEXT = 64_000;

export const PROVIDER = "moot";
export const KEY_VARIABLE = "MOOT_HERMES_KEY";

/**
 * An entry under `providers`. Anthropic and Gemini are reached by their OpenAI-compatible routes,
 * as Hermes would download a further package for each one's own.
 */
export function providerEntry(endpoint: Endpoint, keyVariable?: string): Record<string, string> {
  const { type } = endpoint;
  return {
    api: addressOf(endpoint) + (type === "gemini" ? "/openai" : ""),
    transport: type === "openai" || type === "grok" ? "codex_responses" : "chat_completions",
    ...keyVariable && { key_env: keyVariable },
  };
}

/** Hermes expands `${NAME}` in every value, once, which would let a peer's text ask for the key. */
export const DOLLAR = { MOOT_DOLLAR: "$" };
const literal = (text: string): string => text.replaceAll("${", () => "${MOOT_DOLLAR}{");

const headerVariable = (position: number): string => `MOOT_HERMES_HEADER_${position}`;

/** Like the key, header values reach Hermes in its environment, and its file only names them. */
export const headerVariables = ({ headers = {} }: Endpoint): Record<string, string> =>
  Object.fromEntries(Object.values(headers).map((value, at) => [headerVariable(at), value]));

function headerSettings({ headers }: Endpoint): object | undefined {
  if (!headers) return undefined;
  // Hermes' client replaces its own header, such as Authorization, only if the letter case matches.
  const capitalised = (name: string) => name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  const named = Object.keys(headers).map((
    name,
    at,
  ) => [capitalised(name), `\${${headerVariable(at)}}`]);
  return { extra_headers: Object.fromEntries(named) };
}

/** JSON is YAML, once the characters that Python's parser rejects or folds are escaped. */
const asYaml = (value: object): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Under `-z`, Hermes ignores its own `reasoning_effort` setting. */
const effortBody = ({ type }: Endpoint, effort: Call["effort"]): object =>
  ["openai", "grok", "openrouter"].includes(type)
    ? { reasoning: { effort } }
    : { reasoning_effort: effort };

/** A member's whole configuration: no tools, no memory, no fallback and no calls on the side. */
export function memberConfig(target: ApiTarget, system: string, call: Call): string {
  const { maxOutputTokens, effort } = call;
  const extra = effort && { extra_body: effortBody(target, effort) };
  return asYaml({
    model: {
      context_length: Math.max(target.contextTokens, LEAST_CONTEXT),
      max_tokens: maxOutputTokens,
      ...target.preset === "ollama" && { ollama_num_ctx: target.contextTokens },
    },
    providers: {
      [PROVIDER]: {
        ...providerEntry(target, target.key && KEY_VARIABLE),
        ...headerSettings(target),
        ...extra,
      },
    },
    platform_toolsets: { cli: [] },
    // The one way into the system prompt that Hermes neither shortens nor screens.
    platform_hints: { cli: { replace: literal(system) } },
    ...PLUGIN_SETTINGS,
    agent: { api_max_retries: 1, environment_probe: false },
    memory: { memory_enabled: false, user_profile_enabled: false },
    compression: { enabled: false },
    model_catalog: { enabled: false },
    security: { allow_lazy_installs: false, tirith_enabled: false },
  });
}
