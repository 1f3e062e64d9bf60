// Every request to a provider goes through here.
import { createParser } from "eventsource-parser";
import { clientFor } from "../../host/proxy.ts";
import { messageOf } from "../../lib/errors.ts";
import { complained, failure, misdirected, unanswered } from "./faults.ts";
import type { Endpoint } from "./vendors.ts";

export type Fetch = typeof fetch;

const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key"];

const LAST_EVENTS = ["message_stop", "response.completed", "response.incomplete"];

/** A `fetch` that gives a successful response or throws a `ProviderError`. */
export function fetchFrom(endpoint: Endpoint): Fetch {
  if (/[^ -~]/.test(endpoint.key ?? "")) {
    const message = "The key holds a character that no key has. Copy it afresh and save it again.";
    throw failure("final", message, "key");
  }
  return (url, init) => send(endpoint, url, init);
}

/** The owner's headers win. Adapters send an empty key, which a gateway would take for a wrong one. */
function headersOf({ key, headers: own = {} }: Endpoint, init?: RequestInit): Headers {
  const headers = new Headers(init?.headers);
  if (!key) { for (const name of KEY_HEADERS) headers.delete(name); }
  for (const [name, value] of Object.entries(own)) headers.set(name, value);
  return headers;
}

async function send(endpoint: Endpoint, ...[url, init]: Parameters<Fetch>): Promise<Response> {
  const request = {
    ...init,
    headers: headersOf(endpoint, init),
    redirect: "manual" as const,
    client: await clientFor(url),
  };
  const sent = endpoint.trace?.fetch(url, request) ?? fetch(url, request);
  const response = await sent.catch((error) => {
    throw init?.signal?.aborted ? error : unanswered(endpoint, causesOf(error), rootCause(error));
  });
  const { status, headers } = response;
  if (status >= 400) {
    throw complained(endpoint, { status, headers, body: await textUpTo(response, 20_000) });
  }
  if (response.ok && !headers.get("content-type")?.includes("text/html")) {
    return watched(response, endpoint);
  }
  await response.body?.cancel();
  throw misdirected(endpoint, response.ok ? "a web page" : "a redirect, which Moot never follows");
}

/** Ends the body at a reply's last event, so that a connection that stays open or breaks loses nothing. */
function watched(response: Response, { onBytes }: Endpoint): Response {
  if (!response.body) return response;
  let ended = false;
  const decoder = new TextDecoder();
  const parser = createParser({
    onEvent: ({ event = "" }) => ended ||= LAST_EVENTS.includes(event),
  });
  const hasEvents = response.headers.get("content-type")?.includes("text/event-stream");
  const watcher = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      onBytes?.();
      controller.enqueue(piece);
      if (hasEvents) parser.feed(decoder.decode(piece, { stream: true }));
      if (ended) controller.terminate();
    },
  });
  return new Response(response.body.pipeThrough(watcher), response);
}

/** The body, or its start if it is longer or breaks off. */
export async function textUpTo(response: Response, limit: number): Promise<string> {
  let text = "";
  try {
    for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      text += piece;
      if (text.length > limit) break;
    }
  } catch { /* What arrived is all there is to go on. */ }
  return text;
}

function causesOf(error: unknown): string {
  const cause = error instanceof Error && error.cause;
  return messageOf(error) + (cause ? `: ${causesOf(cause)}` : "");
}

/** Deno reports a chain of causes, of which only the last means anything to the owner. */
function rootCause(error: unknown): string {
  if (error instanceof Error && error.cause) return rootCause(error.cause);
  return messageOf(error).replace(/^.*: /s, "").replace(/ \(os error \d+\)/, "");
}
