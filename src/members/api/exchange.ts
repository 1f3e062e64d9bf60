// One request to a provider, and all that came of it.
import {
  defaultSettingsMiddleware,
  jsonSchema,
  type ModelMessage,
  streamText,
  type ToolSet,
  wrapLanguageModel,
} from "ai";
import * as z from "zod";
import { loadImages } from "../image_data.ts";
import type { Call } from "../member.ts";
import { dialectOf } from "./dialects.ts";
import { messagesOf } from "./messages.ts";
import { paceFreeModels } from "./pace.ts";
import { adjust, knownQuirks, type Quirks, remember } from "./quirks.ts";
import { SEARCH } from "./search.ts";
import { readStream, type Streamed } from "./stream.ts";
import type { ApiTarget } from "./vendors.ts";

Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });

export interface Request {
  /** The tool loop so far. */
  later: ModelMessage[];
  mayUseTools: boolean;
  maxOutputTokens: number;
}

export interface Exchange extends Streamed {
  /** The reply as the provider wants it back, signed reasoning included. */
  replay(): Promise<ModelMessage[]>;
}

/** A request that fails before any text, in a way that `adjust` can mend, is made again at once. */
export async function exchange(target: ApiTarget, call: Call, request: Request): Promise<Exchange> {
  let quirks = knownQuirks(target);
  if (call.research) quirks.chatOnly = false;
  while (true) {
    const maxOutputTokens = Math.min(request.maxOutputTokens, quirks.outputLimit ?? Infinity);
    await paceFreeModels(target, call.signal);
    const result = await send(target, call, { ...request, maxOutputTokens }, quirks);
    const sent = { schema: !!call.schema && !quirks.noSchema, research: call.research };
    const adjusted = result.error && !result.text &&
      adjust(target, quirks, result.error, { ...sent, maxOutputTokens });
    if (quirks.chatOnly && !result.error) remember(target, { chatOnly: true });
    if (!adjusted) return result;
    quirks = adjusted;
  }
}

async function send(target: ApiTarget, call: Call, request: Request, quirks: Quirks) {
  const schema = quirks.noSchema ? undefined : call.schema;
  const needs = { cacheKey: call.cacheKey, hasTools: call.tools.length > 0, hasSchema: !!schema };
  const dialect = dialectOf(target, { ...needs, effort: call.effort, quirks });
  const { system, blocks } = call.prompt;
  const prompt = quirks.noSystemRole
    ? { ...call.prompt, blocks: [system, ...blocks] }
    : call.prompt;
  const tools = {
    ...declare(call),
    ...call.research && dialect.search && { [SEARCH]: dialect.search },
  };
  // The SDK's own `output` would parse the reply again at every delta, and Moot only wants the text.
  const settings = schema ? { responseFormat: { type: "json" as const, schema } } : {};
  const done = new AbortController();
  const result = streamText({
    model: wrapLanguageModel({
      model: dialect.model,
      middleware: defaultSettingsMiddleware({ settings }),
    }),
    instructions: quirks.noSystemRole || !system ? undefined : system,
    messages: messagesOf(
      prompt,
      await loadImages(prompt),
      request.later,
      dialect.breakpoint,
      call.cache,
    ),
    tools: tools as ToolSet,
    toolChoice: request.mayUseTools ? undefined : "none",
    maxOutputTokens: request.maxOutputTokens,
    reasoning: dialect.reasoning,
    providerOptions: dialect.options,
    headers: dialect.headers,
    abortSignal: AbortSignal.any([call.signal, done.signal]),
    maxRetries: 0,
    onError() {}, // Errors also arrive in the stream. The default would log them unscrubbed.
  });
  const heard = await readStream(result.stream, target, call, request.maxOutputTokens);
  if (heard.error) done.abort();
  async function replay(): Promise<ModelMessage[]> {
    const openaiCompatible = (await result.finalStep).providerMetadata?.openaiCompatible;
    return (await result.responseMessages).filter(({ role }) => role === "assistant")
      .map((message) => ({
        ...message,
        ...openaiCompatible && { providerOptions: { openaiCompatible } },
      }));
  }
  return { ...heard, replay };
}

/** Declared without `execute`: Moot runs a tool only once the reply has ended properly. */
function declare({ tools }: Call): ToolSet {
  return Object.fromEntries(tools.map(({ name, description, input }) => {
    const { $schema: _, ...schema } = z.toJSONSchema(input, { io: "input", target: "draft-7" });
    return [name, { description, inputSchema: jsonSchema(schema as object), strict: false }];
  }));
}
