// Sends a completion, whole or as events, and keeps its connection alive meanwhile.
import type { Context } from "hono";
import type { Env } from "../context.ts";
import type { ChatAnswer } from "./answer.ts";
import type { PendingAnswer } from "./completions.ts";
import { ChatFailure } from "./failure.ts";

const KEEP_ALIVE_MS = 10_000;

interface Wire {
  type: string;
  first: string;
  /** Something that a client skips. */
  filler: string;
  last(outcome: ChatAnswer | ChatFailure): string;
  /** Whether a failure must also break the connection, for a client to see it as one. */
  breaks: boolean;
}

const headOf = (id: string, model: string, object: string) => (
  { id: `chatcmpl-${id}`, object, created: Math.floor(Date.now() / 1000), model }
);

function keptAlive(c: Context<Env>, { outcome, noteBroken }: PendingAnswer, wire: Wire): Response {
  async function* texts(): AsyncGenerator<string> {
    yield wire.first;
    let result;
    while (!(result = await soon(outcome))) yield wire.filler;
    const breaking = wire.breaks && result instanceof ChatFailure && result;
    if (breaking) await noteBroken(breaking);
    yield wire.last(result);
    if (breaking) {
      throw new Error(`A chat completion failed after its status was sent: ${breaking.code}.`);
    }
  }
  const body = ReadableStream.from(texts()).pipeThrough(new TextEncoderStream());
  return c.body(body, 200, { "content-type": wire.type, "x-accel-buffering": "no" });
}

/** Undefined if it takes longer than a connection may be silent. */
function soon<T>(promise: Promise<T>): Promise<T | undefined> {
  const silence = Promise.withResolvers<undefined>();
  const timer = setTimeout(silence.resolve, KEEP_ALIVE_MS);
  return Promise.race([promise, silence.promise]).finally(() => clearTimeout(timer));
}

/** The status is held back at first, so that an early failure has its own. */
export async function wholeReply(
  c: Context<Env>,
  pending: PendingAnswer,
  model: string,
): Promise<Response> {
  const completion = ({ content, usage, moot }: ChatAnswer) => ({
    ...headOf(pending.id, model, "chat.completion"),
    choices: [{
      index: 0,
      message: { role: "assistant", content, refusal: null },
      logprobs: null,
      finish_reason: "stop",
    }],
    usage,
    moot,
  });
  const early = await soon(pending.outcome);
  if (early instanceof ChatFailure) throw early;
  if (early) return c.json(completion(early));
  return keptAlive(c, pending, {
    type: "application/json",
    first: "\n",
    filler: "\n",
    last: (outcome) =>
      JSON.stringify(outcome instanceof ChatFailure ? outcome.body : completion(outcome)),
    breaks: true,
  });
}

/** No words are sent before the verdict, since a draft may yet be voted down. */
export function streamedReply(
  c: Context<Env>,
  pending: PendingAnswer,
  model: string,
  withUsage: boolean,
): Response {
  const head = headOf(pending.id, model, "chat.completion.chunk");
  const event = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    ...head,
    choices: [{ index: 0, delta, logprobs: null, finish_reason }],
    ...withUsage && { usage: null },
  });
  return keptAlive(c, pending, {
    type: "text/event-stream",
    first: event(chunk({ role: "assistant", content: "" })),
    filler: ":\n\n",
    last(outcome) {
      if (outcome instanceof ChatFailure) return event(outcome.body);
      const { content, usage, moot } = outcome;
      const chunks = [
        chunk({ content }),
        { ...chunk({}, "stop"), moot },
        ...withUsage ? [{ ...head, choices: [], usage }] : [],
      ];
      return `${chunks.map(event).join("")}data: [DONE]\n\n`;
    },
    breaks: false,
  });
}
