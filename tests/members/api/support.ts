import * as z from "zod";
import { apiMember } from "../../../src/members/api/member.ts";
import { PRESETS } from "../../../src/members/api/vendors.ts";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";

/** One of each adapter. */
export const ADAPTERS = ["openai", "anthropic", "gemini", "grok", "openrouter", "ollama"];
export const BROWSERS = ADAPTERS.slice(0, 4);
export const KEY = "sk-tagged-7Qx2Lm9Vb4Nc8Zr1";
export const PRICE = { input: 2, cachedInput: 0.2, cacheWrite: 2.5, output: 10 };

export const PROMPT = {
  system: "The rules.",
  blocks: ["The brief.", '<entry id="e1" by="Member A" kind="opening">One file is enough.</entry>'],
  tail: "You are Member B.\nStep: ballot",
};

export const readFile = (run = ({ path }) => `The text of ${path}`) => ({
  name: "read_file",
  description: "Reads a file.",
  input: z.object({ path: z.string() }),
  detail: ({ path }) => path,
  run: (input) => Promise.resolve().then(() => run(input)),
});

export const endpointAt = (provider, kind) => ({
  ...kind in PRESETS ? { type: "compatible", preset: kind } : { type: kind },
  baseUrl: provider.baseUrl(kind),
  key: KEY,
});

/** One call, with what it streamed and reported on the way. */
export async function speakTo(endpoint, { target, price = PRICE, ...call } = {}) {
  const deltas = [];
  const activities = [];
  const member = apiMember({ ...endpoint, model: "m", contextTokens: 32768, ...target }, price);
  const reply = await member.speak({
    prompt: PROMPT,
    cacheKey: "meeting-1",
    maxOutputTokens: 1000,
    research: false,
    tools: [],
    signal: new AbortController().signal,
    onText: (delta) => deltas.push(delta),
    onActivity: (activity) => activities.push(activity),
    ...call,
  });
  return { ...reply, deltas, activities };
}

/** `script` is a function, or the answers in order with the last one repeating. */
export async function speak(kind, script, options) {
  const answers = [script].flat();
  const next = () => answers.length > 1 ? answers.shift() : answers[0];
  await using provider = startFakeProvider(typeof script === "function" ? script : next);
  return { ...await speakTo(endpointAt(provider, kind), options), requests: provider.requests };
}
