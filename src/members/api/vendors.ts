// Where each API lives and where a key may go. Light enough for the command line: no SDK here.
import type { Preset } from "../../contract/connection.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { ConnectionType } from "../../rules/core/seat.ts";
import type { Trace } from "../trace.ts";
import { azurePath, isAzure } from "./azure.ts";

export type ApiType = Exclude<ConnectionType, "codex" | "claude" | "hermes">;

export interface Vendor {
  label: string;
  baseUrl?: string;
  /** The variable whose key goes to this vendor's own address, and nowhere else. */
  keyVariable?: string;
  /** Where the owner gets a key. */
  keyPage?: string;
  browses: boolean;
}

export const VENDORS: Record<ApiType, Vendor> = {
  openai: {
    label: "OpenAI",
    baseUrl: "https://api.openai.com/v1",
    keyVariable: "OPENAI_API_KEY",
    keyPage: "https://platform.openai.com/api-keys",
    browses: true,
  },
  anthropic: {
    label: "Anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    keyVariable: "ANTHROPIC_API_KEY",
    keyPage: "https://platform.claude.com/settings/keys",
    browses: true,
  },
  gemini: {
    label: "Google Gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    keyVariable: "GEMINI_API_KEY",
    keyPage: "https://aistudio.google.com/apikey",
    browses: true,
  },
  grok: {
    label: "xAI",
    baseUrl: "https://api.x.ai/v1",
    keyVariable: "XAI_API_KEY",
    keyPage: "https://console.x.ai",
    browses: true,
  },
  huggingface: {
    label: "Hugging Face",
    baseUrl: "https://router.huggingface.co/v1",
    keyVariable: "HF_TOKEN",
    keyPage: "https://huggingface.co/settings/tokens",
    browses: false,
  },
  openrouter: {
    label: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    keyVariable: "OPENROUTER_API_KEY",
    keyPage: "https://openrouter.ai/settings/keys",
    browses: false,
  },
  compatible: { label: "OpenAI-compatible server", browses: false },
};

export const PRESETS: Record<Preset, { label: string; baseUrl: string; start: string }> = {
  ollama: { label: "Ollama", baseUrl: "http://127.0.0.1:11434/v1", start: "ollama serve" },
  lmstudio: { label: "LM Studio", baseUrl: "http://127.0.0.1:1234/v1", start: "lms server start" },
  vllm: { label: "vLLM", baseUrl: "http://127.0.0.1:8000/v1", start: "vllm serve MODEL" },
  llamacpp: {
    label: "llama.cpp",
    baseUrl: "http://127.0.0.1:8080/v1",
    start: "llama-server -m MODEL",
  },
};

export interface Endpoint {
  type: ApiType;
  baseUrl?: string;
  preset?: Preset;
  key?: string;
  /** The owner's own, sent with every request and guarded like the key. */
  headers?: Record<string, string>;
  /** Told whenever a piece of a response arrives. */
  onBytes?(): void;
  trace?: Trace;
}

export interface ApiTarget extends Endpoint {
  model: string;
  contextTokens: number;
}

export const isApiType = (type: string): type is ApiType => Object.hasOwn(VENDORS, type);

export function isOnThisMachine(address: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
}

/**
 * The address that requests go to, in one spelling, so that it can be compared with the one that a
 * key was saved for. Refuses a malformed address, and one that would expose `key` or `headers`.
 */
export function addressOf({ type, baseUrl, preset, key, headers }: Endpoint): string {
  const given = baseUrl?.trim() || (preset ? PRESETS[preset] : VENDORS[type]).baseUrl;
  if (!given) {
    const presets = Object.keys(PRESETS).join(", ");
    throw new Refusal("invalid", `A compatible server needs a base URL or a preset (${presets}).`);
  }
  const url = URL.parse(given);
  // The address is never repeated: a key is sometimes pasted into it.
  if (!url || !/^https?:$/.test(url.protocol)) {
    const advice = "Give a whole address, such as http://localhost:8080/v1.";
    throw new Refusal("invalid", `The base URL must start with http:// or https://. ${advice}`);
  }
  if (isAzure(url)) url.searchParams.delete("api-version");
  if (url.username || url.password || url.search || url.hash) {
    const advice = "Remove it, and give any key as the connection's key.";
    throw new Refusal("invalid", `The base URL holds a sign-in, query or fragment. ${advice}`);
  }
  if ((key || headers) && url.protocol === "http:" && !isOnThisMachine(url.href)) {
    const advice = "Use an https address, or a tunnel to localhost.";
    throw new Refusal(
      "invalid",
      `A ${key ? "key" : "header"} would reach ${url.host} unencrypted. ${advice}`,
    );
  }
  const path = url.pathname.replace(/(\/(chat\/completions|responses|messages))?\/*$/, "");
  if (isAzure(url)) return url.origin + azurePath(path, type === "anthropic");
  return url.origin + (path || (type === "gemini" ? "/v1beta" : "/v1"));
}

/** Whether a key from the environment may go there. */
export function isVendorAddress(endpoint: Endpoint): boolean {
  return addressOf(endpoint) === VENDORS[endpoint.type].baseUrl;
}

export const THIS_MACHINE = "this machine";

/** Whose servers receive the content, in words. */
export function recipientOf(endpoint: Endpoint): string {
  if (isVendorAddress(endpoint)) return VENDORS[endpoint.type].label;
  const address = addressOf(endpoint);
  return isOnThisMachine(address) ? THIS_MACHINE : new URL(address).host;
}

/** Ollama's own API, if this is Ollama: by its preset, or else by its port. */
export function ollamaAddress(endpoint: Endpoint): string | undefined {
  if (endpoint.type !== "compatible") return undefined;
  const address = addressOf(endpoint);
  const { preset } = endpoint;
  const isOllama = preset ? preset === "ollama" : new URL(address).port === "11434";
  return isOllama ? address.replace(/(\/v1|\/api)?$/, "/api") : undefined;
}
