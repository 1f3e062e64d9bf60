// Brings the replies of chat-completion servers into the one form that the SDK reads.
import type { MetadataExtractor } from "@ai-sdk/openai-compatible";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import * as z from "zod";
import { awakeTimeout } from "../../host/awake.ts";
import { ChatChunks } from "./chat_chunks.ts";
import { complained } from "./faults.ts";
import { type Fetch, textUpTo } from "./http.ts";
import type { Endpoint } from "./vendors.ts";

const LONGEST_REPLY = 8_000_000;
/** How long to wait for the usage, from a server that has finished its reply and stays open. */
const USAGE_WAIT_MS = 5000;

export const asEvent = (chunk: unknown): string => `data: ${JSON.stringify(chunk)}\n\n`;

export const streamResponse = (body: BodyInit): Response =>
  new Response(body, { headers: { "content-type": "text/event-stream" } });

/** Some servers ignore `stream`, and some report an error as JSON under status 200. */
export const alwaysStreaming = (endpoint: Endpoint, send: Fetch): Fetch => async (url, init) => {
  const response = await send(url, init);
  if (!response.headers.get("content-type")?.includes("application/json")) return mended(response);
  const body = await textUpTo(response, LONGEST_REPLY);
  let whole;
  try {
    whole = JSON.parse(body);
  } catch {
    return mended(new Response(body)); // A stream under the wrong label.
  }
  if (whole?.error) {
    const status = whole.error.code >= 400 ? Number(whole.error.code) : 502;
    throw complained(endpoint, { status, body });
  }
  return mended(new Response(asEvent(whole)));
};

function mended({ body, headers }: Response): Response {
  const events = ReadableStream.from(mendedEvents(body ?? ReadableStream.from([])));
  const response = streamResponse(events.pipeThrough(new TextEncoderStream()));
  for (const [name, value] of headers) {
    if (!name.startsWith("content-")) response.headers.set(name, value);
  }
  return response;
}

async function* mendedEvents(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const chunks = new ChatChunks();
  for await (const { event, data } of eventsIn(body, () => chunks.finished)) {
    if (data.trim() === "[DONE]") break;
    if (event === "ping" || /^\s*(ping|keep-?alive)?\s*$/i.test(data)) continue;
    const value = JSON.parse(data);
    yield asEvent(chunks.mend(event === "error" ? { error: value?.error ?? value } : value));
    if (chunks.held > LONGEST_REPLY) throw new SyntaxError("A tool call has no end.");
  }
  yield asEvent(chunks.ending());
}

/** Once the reply `isWhole`, a connection that breaks or stays open is only the end of the events. */
async function* eventsIn(body: ReadableStream<Uint8Array>, isWhole: () => boolean) {
  const events: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  const decoder = new TextDecoder();
  const reader = body.getReader();
  const hangUp = () => void reader.cancel().catch(() => {});
  let usageWait: Disposable | undefined;
  try {
    while (true) {
      const { done, value } = await reader.read();
      if (done) break;
      parser.feed(decoder.decode(value, { stream: true }));
      yield* events.splice(0);
      if (isWhole() && !usageWait) {
        const timeout = usageWait = awakeTimeout(USAGE_WAIT_MS);
        timeout.signal.onabort = () => isWhole() && hangUp();
      }
    }
    parser.feed("\n\n"); // The last event may lack its blank line.
    yield* events.filter(({ data }) => !isWhole() || data.trimEnd().endsWith("}"));
  } catch (error) {
    if (!isWhole()) throw error;
  } finally {
    usageWait?.[Symbol.dispose]();
    hangUp();
  }
}

const Detail = z.looseObject({
  type: z.string(),
  index: z.number().nullish(),
  text: z.string().nullish(),
  signature: z.string().nullish(),
}).catchall(z.json());
type Detail = z.infer<typeof Detail>;

const Details = z.object({
  choices: z.tuple([z.object({ delta: z.object({ reasoning_details: z.array(Detail) }) })]),
}).transform(({ choices }) => choices[0].delta.reasoning_details);

/** A block of `reasoning.text` comes in pieces, and its signature, which covers them all, comes last. */
function addDetail(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  const continues = piece.type === "reasoning.text" && last?.type === piece.type &&
    last.index === piece.index && !(last.signature && piece.text);
  if (!continues) return void details.push(piece);
  last.text = (last.text ?? "") + (piece.text ?? "");
  last.signature ||= piece.signature;
}

/**
 * OpenRouter wants a reply's encrypted or signed reasoning back with its tool results: Gemini and
 * Claude refuse the next request without it. The metadata is in the form of the message options
 * that return it.
 */
export const sealedReasoning: MetadataExtractor = {
  extractMetadata: () => Promise.resolve(undefined),
  createStreamExtractor() {
    const details: Detail[] = [];
    return {
      processChunk(chunk) {
        for (const piece of Details.safeParse(chunk).data ?? []) addDetail(details, piece);
      },
      buildMetadata() {
        const reasoning_details = details.filter(({ type, signature }) =>
          type === "reasoning.encrypted" || signature
        );
        return reasoning_details.length ? { openaiCompatible: { reasoning_details } } : undefined;
      },
    };
  },
};
