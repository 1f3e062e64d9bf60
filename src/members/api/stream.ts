// Reads one streamed reply. Only an ending that the provider itself gave makes it a success.
import { type TextStreamPart, ToolChoiceViolationError, type ToolSet } from "ai";
import * as z from "zod";
import { messageOf } from "../../lib/errors.ts";
import type { Source } from "../../rules/core/call.ts";
import { advice, flag } from "../../rules/core/refusal.ts";
import type { Call } from "../member.ts";
import { AFTER_REFUSAL } from "../outages.ts";
import type { Metered } from "./billing.ts";
import {
  clippedLine,
  complained,
  failure,
  Malformed,
  ProviderError,
  providerName,
} from "./faults.ts";
import { scrub, scrubDeltas } from "./scrub.ts";
import { SEARCH, searchesIn, sourcesIn } from "./search.ts";
import type { ApiTarget } from "./vendors.ts";

type Part = TextStreamPart<ToolSet>;
type Finish = Extract<Part, { type: "finish-step" }>;
export type ToolCall = Extract<Part, { type: "tool-call" }>;

/** No model's tokens average this many characters: a longer reply has ignored its limit. */
const CHARACTERS_PER_TOKEN = 32;

export interface Streamed extends Metered {
  text: string;
  toolCalls: ToolCall[];
  sources: Source[];
  /** The provider never took the request on, and so bills nothing. */
  turnedAway: boolean;
  /** Anthropic broke off a long search, and goes on when it is sent its reply so far. */
  paused: boolean;
  error?: ProviderError;
}

export async function readStream(
  stream: AsyncIterable<Part>,
  target: ApiTarget,
  call: Call,
  maxOutputTokens: number,
): Promise<Streamed> {
  const collector = new Collector(target, call);
  try {
    for await (const part of stream) {
      collector.take(part);
      if (collector.length > maxOutputTokens * CHARACTERS_PER_TOKEN) throw cutOff(maxOutputTokens);
    }
    return collector.close(endingError(collector.finish, target, maxOutputTokens));
  } catch (error) {
    return collector.close(streamError(error, target));
  }
}

class Collector {
  finish?: Finish;
  #text = "";
  #toolCalls: ToolCall[] = [];
  #sources: Source[] = [];
  #searches = 0;
  #began = false;
  #produced = false;
  #deltas: ReturnType<typeof scrubDeltas>;

  constructor(private target: ApiTarget, private call: Call) {
    this.#deltas = scrubDeltas(target, call.onText);
  }

  get length(): number {
    return this.#text.length;
  }

  take(part: Part): void {
    this.#sources.push(...sourcesIn(part, this.target));
    for (const { query, failed } of searchesIn(part, this.target)) {
      if (!failed) this.#searches++;
      this.call.onActivity({ tool: SEARCH, detail: scrub(query, this.target), failed });
    }
    if (part.type === "error") throw part.error;
    this.call.onWork?.();
    if (/^(text|reasoning|tool)-/.test(part.type)) this.#produced = true;
    if (part.type === "start-step") this.#began = true;
    if (part.type === "text-delta") this.#say(part.text);
    if (part.type === "tool-call" && !part.providerExecuted) this.#toolCalls.push(part);
    // Text on either side of a search would otherwise run together.
    if (part.type === "tool-result" && this.#text) this.#say("\n\n");
    if (part.type === "finish-step") this.finish = part;
  }

  close(error?: ProviderError): Streamed {
    this.#deltas.flush();
    const { usage, rawFinishReason } = this.finish ?? {};
    return {
      text: scrub(this.#text, this.target),
      toolCalls: this.#toolCalls,
      sources: this.#sources,
      searches: this.#searches,
      tokens: rawFinishReason || !error ? usage : undefined,
      turnedAway: !!error && this.#wasTurnedAway(error),
      paused: rawFinishReason === "pause_turn",
      error,
    };
  }

  #wasTurnedAway({ complaint, failedAt, fault }: ProviderError): boolean {
    // OpenAI opens a stream, and only then says that it is limiting requests.
    if (this.#began) return fault.outage === "overload" && !this.#produced;
    return !!complaint || failedAt !== "reply";
  }

  #say(text: string): void {
    this.#text += text;
    this.#deltas.push(text);
  }
}

const cutOff = (limit: number) =>
  failure("cut-off", advice`The reply was cut off at ${limit} tokens. Raise ${flag("maxOutput")}.`);

const brokeOff = (target: ApiTarget, reason = "") =>
  failure("passing", `${providerName(target)} broke off its reply${reason}. Try again shortly.`);

export const stillCalling = (): ProviderError =>
  failure("unreadable", "The model went on calling tools and gave no answer.");

function endingError(finish: Finish | undefined, target: ApiTarget, limit: number) {
  const { finishReason, rawFinishReason: raw = "" } = finish ?? {};
  if (finishReason === "stop" || finishReason === "tool-calls") return undefined;
  if (finishReason === "length") return cutOff(limit);
  const reason = raw && ` (${clippedLine(raw, target)})`;
  if (finishReason === "content-filter") {
    return failure(
      "final",
      `${providerName(target)} declined to answer${reason}. ${AFTER_REFUSAL}`,
    );
  }
  return brokeOff(target, reason);
}

/** An error event, as the adapters pass it on. */
const Reported = z.object({
  message: z.string(),
  statusCode: z.number().min(400).optional().catch(undefined),
  code: z.unknown().optional(),
  /** OpenAI's adapter keeps the code here when the error comes before any output. */
  data: z.object({ response: z.object({ error: z.object({ code: z.string() }) }) })
    .transform(({ response }) => response.error).optional().catch(undefined),
});

function streamError(error: unknown, target: ApiTarget): ProviderError {
  if (error instanceof ProviderError) return error;
  if (ToolChoiceViolationError.isInstance(error)) return stillCalling();
  const { message, data, code = data?.code, statusCode } = Reported.safeParse(error).data ?? {};
  const status = statusCode ?? (Number(code) >= 400 ? Number(code) : undefined);
  const isReported = status || !(error instanceof Error) || error.name.includes("ProviderError");
  if (isReported) {
    const body = JSON.stringify({ message: message ?? messageOf(error), code });
    return complained(target, { status: status ?? 502, body, guessed: !status });
  }
  return /Parse|Validation|Zod|Syntax/.test(error.name) ? new Malformed(target) : brokeOff(target);
}
