// Brings the replies of chat-completion servers into the one form that the SDK reads.
import type { MetadataExtractor } from "@ai-sdk/openai-compatible";
import * as z from "zod";
import { complained } from "./faults.ts";
import { type Fetch, textUpTo } from "./http.ts";
import type { Endpoint } from "./vendors.ts";

const LONGEST_REPLY = 8_000_000;

export const asEvent = (chunk: unknown): string => `data: ${JSON.stringify(chunk)}\n\n`;

export const streamResponse = (body: BodyInit): Response =>
  new Response(body, { headers: { "content-type": "text/event-stream" } });

/** Some servers ignore `stream`, and some report an error as JSON under status 200. */
export const alwaysStreaming = (endpoint: Endpoint, send: Fetch): Fetch => async (url, init) => {
  const response = await send(url, init);
  if (!response.headers.get("content-type")?.includes("application/json")) return response;
  const body = await textUpTo(response, LONGEST_REPLY);
  let whole;
  try {
    whole = JSON.parse(body);
  } catch {
    return streamResponse(body); // A stream under the wrong label.
  }
  if (whole?.error) {
    const status = whole.error.code >= 400 ? Number(whole.error.code) : 502;
    throw complained(endpoint, { status, body });
  }
  const choice = whole?.choices?.[0];
  return streamResponse(asEvent({ ...whole, choices: [{ ...choice, delta: choice?.message }] }));
};

const Details = z.object({
  choices: z.tuple([z.object({
    delta: z.object({ reasoning_details: z.array(z.record(z.string(), z.json())) }),
  })]),
}).transform(({ choices }) => choices[0].delta.reasoning_details);

/**
 * OpenRouter wants a reply's encrypted reasoning back with its tool results: Gemini refuses the
 * next request without it. The metadata is in the form of the message options that return it.
 */
export const sealedReasoning: MetadataExtractor = {
  extractMetadata: () => Promise.resolve(undefined),
  createStreamExtractor() {
    const reasoning_details: z.infer<typeof Details> = [];
    return {
      processChunk(chunk) {
        const details = Details.safeParse(chunk).data ?? [];
        reasoning_details.push(...details.filter(({ type }) => type === "reasoning.encrypted"));
      },
      buildMetadata: () =>
        reasoning_details.length ? { openaiCompatible: { reasoning_details } } : undefined,
    };
  },
};
