// Listens to one reply. Only an ending that the provider itself gave makes it a success.
import { type TextStreamPart, ToolChoiceViolationError, type ToolSet } from "ai";
import * as z from "zod";
import type { Source } from "../../rules/call.ts";
import { messageOf } from "../../rules/refusal.ts";
import type { Call } from "../member.ts";
import type { Metered } from "./billing.ts";
import { complained, failure, Malformed, nameOf, oneLine, ProviderError } from "./faults.ts";
import { scrub, scrubDeltas } from "./scrub.ts";
import type { ApiTarget } from "./vendors.ts";

type Part = TextStreamPart<ToolSet>;
type Finish = Extract<Part, { type: "finish-step" }>;
type Page = Extract<Part, { type: "source" }>;
export type ToolCall = Extract<Part, { type: "tool-call" }>;

/** The name that every provider's own search goes by. */
export const SEARCH = "web_search";

/** No model's tokens average this many characters: a longer reply has ignored its limit. */
const CHARACTERS_PER_TOKEN = 32;

/** What some compatible servers say in place of "stop". */
const OTHER_STOPS = /^(eos|eos_token|end_turn|stop_sequence)$/i;

export interface Heard extends Metered {
  text: string;
  toolCalls: ToolCall[];
  sources: Source[];
  /** The provider took the request on, and so may bill it. */
  began: boolean;
  /** Anthropic broke off a long search, and goes on when it is sent its reply so far. */
  paused: boolean;
  error?: ProviderError;
}

export async function hear(
  stream: AsyncIterable<Part>,
  target: ApiTarget,
  call: Call,
  maxOutputTokens: number,
): Promise<Heard> {
  const heard: Heard = {
    text: "",
    toolCalls: [],
    sources: [],
    searches: 0,
    began: false,
    paused: false,
  };
  const deltas = scrubDeltas(target.key, call.onText);
  const say = (text: string) => {
    heard.text += text;
    deltas.push(text);
  };
  const searched = (query: string, failed = false) => {
    if (!failed) heard.searches++;
    call.onActivity({ tool: SEARCH, detail: scrub(query, target.key), failed });
  };
  let finish: Finish | undefined;
  try {
    for await (const part of stream) {
      if (part.type === "error") throw part.error;
      if (part.type === "start-step") heard.began = true;
      if (part.type === "text-delta") say(part.text);
      heard.sources.push(...pagesIn(part).flatMap((page) => sourceOf(page, target.key)));
      if (part.type === "tool-call" && !part.providerExecuted) heard.toolCalls.push(part);
      if ((part.type === "tool-result" || part.type === "tool-error") && part.providerExecuted) {
        // Gemini's searches are counted from its closing metadata.
        if (target.type !== "gemini") searched(queryOf(part), part.type === "tool-error");
        if (heard.text) say("\n\n");
      }
      if (part.type === "finish-step") finish = part;
      if (heard.text.length > maxOutputTokens * CHARACTERS_PER_TOKEN) throw cutOff(maxOutputTokens);
    }
    groundingQueries(finish).forEach((query) => searched(query));
    heard.error = endingError(finish, target, maxOutputTokens);
  } catch (error) {
    heard.error = streamError(error, target);
  }
  deltas.flush();
  // Before Gemini 3, Google bills a grounded prompt once, however many queries it took.
  if (/gemini-2\b/.test(target.model)) heard.searches = Math.min(heard.searches, 1);
  return {
    ...heard,
    text: scrub(heard.text, target.key),
    tokens: finish?.rawFinishReason || !heard.error ? finish?.usage : undefined,
    paused: finish?.rawFinishReason === "pause_turn",
  };
}

const cutOff = (limit: number) =>
  failure("cut-off", `The reply was cut off at ${limit} tokens. Raise --max-output.`);

const brokeOff = (target: ApiTarget, reason = "") =>
  failure("passing", `${nameOf(target)} broke off its reply${reason}. Try again shortly.`);

export const stillCalling = (): ProviderError =>
  failure("unreadable", "The model went on calling tools and gave no answer.");

function endingError(finish: Finish | undefined, target: ApiTarget, limit: number) {
  const { finishReason, rawFinishReason: raw = "" } = finish ?? {};
  if (finishReason === "stop" || finishReason === "tool-calls") return undefined;
  if (finishReason === "other" && OTHER_STOPS.test(raw)) return undefined;
  if (finishReason === "length") return cutOff(limit);
  const reason = raw && ` (${oneLine(raw, target.key)})`;
  if (finishReason === "content-filter") {
    const advice = "Reword the brief, or seat another model.";
    return failure("final", `${nameOf(target)} declined to answer${reason}. ${advice}`);
  }
  return brokeOff(target, reason);
}

/** An error event, as the adapters pass it on. */
const Reported = z.object({
  message: z.string(),
  statusCode: z.number().min(400).optional().catch(undefined),
  code: z.unknown().optional(),
});

function streamError(error: unknown, target: ApiTarget): ProviderError {
  if (error instanceof ProviderError) return error;
  if (ToolChoiceViolationError.isInstance(error)) return stillCalling();
  const { message, code, statusCode } = Reported.safeParse(error).data ?? {};
  const status = statusCode ?? (Number(code) >= 400 ? Number(code) : undefined);
  const isReported = status || !(error instanceof Error) || error.name.includes("ProviderError");
  if (isReported) {
    const body = JSON.stringify({ message: message ?? messageOf(error), code });
    return complained(target, { status: status ?? 502, body });
  }
  return /Parse|Validation|Zod|Syntax/.test(error.name) ? new Malformed(target) : brokeOff(target);
}

/** A search's results come as they are found, and the pages that the text cites at its end. */
function pagesIn(part: Part): Page[] {
  if (part.type === "text-end") return part.citations?.map(({ source }) => source) ?? [];
  return part.type === "source" ? [part] : [];
}

function sourceOf(part: Page, key?: string): Source[] {
  if (part.sourceType !== "url" || !/^https?:\/\//i.test(part.url)) return [];
  const date = part.providerMetadata?.anthropic?.pageAge;
  return [{
    url: scrub(part.url, key),
    ...part.title && { title: scrub(part.title, key) },
    ...typeof date === "string" && { date: scrub(date, key) },
  }];
}

const Query = z.object({ query: z.string() }).transform(({ query }) => query);
const Action = z.object({
  action: z.union([Query, z.object({ url: z.string() }).transform(({ url }) => url)]),
});

/** Anthropic has the query in the tool's input; OpenAI and xAI have it in the output. */
function queryOf(part: { input: unknown; output?: unknown }): string {
  return Query.safeParse(part.input).data ?? Action.safeParse(part.output).data?.action ?? "";
}

const Grounding = z.object({ webSearchQueries: z.array(z.string()) });

function groundingQueries(finish?: Finish): string[] {
  const grounding = finish?.providerMetadata?.google?.groundingMetadata;
  return Grounding.safeParse(grounding).data?.webSearchQueries ?? [];
}
