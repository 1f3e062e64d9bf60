// Every request to a provider goes through here.
import { messageOf } from "../../lib/errors.ts";
import { complained, failure, misdirected, unreachable } from "./faults.ts";
import type { Endpoint } from "./vendors.ts";

export type Fetch = typeof fetch;

/** A `fetch` that gives a successful response or throws a `ProviderError`. */
export function fetchFrom(endpoint: Endpoint): Fetch {
  if (/[^ -~]/.test(endpoint.key ?? "")) {
    const message = "The key holds a character that no key has. Copy it afresh and save it again.";
    throw failure("final", message, "key");
  }
  return (url, init) => send(endpoint, url, init);
}

async function send(endpoint: Endpoint, ...[url, init]: Parameters<Fetch>): Promise<Response> {
  const request: RequestInit = { ...init, redirect: "manual" };
  const sent = endpoint.trace?.fetch(url, request) ?? fetch(url, request);
  const response = await sent.catch((error) => {
    throw init?.signal?.aborted ? error : unreachable(endpoint, rootCause(error));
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

function watched(response: Response, { onBytes }: Endpoint): Response {
  if (!onBytes || !response.body) return response;
  const watcher = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      onBytes();
      controller.enqueue(piece);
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

/** Deno reports a chain of causes, of which only the last means anything to the owner. */
function rootCause(error: unknown): string {
  if (error instanceof Error && error.cause) return rootCause(error.cause);
  return messageOf(error).replace(/^.*: /s, "").replace(/ \(os error \d+\)/, "");
}
