// Ollama's /v1 cannot set the context size, and silently drops what does not fit its default. So
// chat completions are carried over its own /api/chat, which can be told to refuse instead.
import * as z from "zod";
import { asEvent, streamResponse } from "./chat_stream.ts";
import type { Fetch } from "./http.ts";
import { type ApiTarget, ollamaAddress } from "./vendors.ts";

interface ChatMessage {
  role: string;
  content: string | null | { text?: string; image_url?: { url: string } }[];
  reasoning_content?: string;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
}

const Line = z.object({
  error: z.string().optional(),
  message: z.object({
    content: z.string().optional(),
    thinking: z.string().optional(),
    tool_calls: z.array(z.object({
      id: z.string().optional(),
      function: z.object({ name: z.string(), arguments: z.unknown() }),
    })).nullish(),
  }).optional(),
  done: z.boolean().optional(),
  done_reason: z.string().default("stop"),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

export const throughOllama = (target: ApiTarget, send: Fetch): Fetch => async (_url, init) => {
  const chat = JSON.parse(init?.body as string);
  const body = JSON.stringify({
    model: chat.model,
    messages: chat.messages.map(nativeMessage),
    tools: chat.tool_choice === "none" ? undefined : chat.tools,
    format: chat.response_format?.json_schema?.schema,
    options: { num_ctx: target.contextTokens, num_predict: chat.max_tokens },
    think: chat.reasoning_effort,
    truncate: false,
    shift: false,
    stream: true,
  });
  const response = await send(`${ollamaAddress(target)}/chat`, { ...init, body });
  return streamResponse(ReadableStream.from(events(response, target.contextTokens)));
};

/** Ollama takes a message's pictures beside its text, as bare base64. */
function nativeContent(content: ChatMessage["content"]) {
  if (!Array.isArray(content)) return { content: content ?? "" };
  return {
    content: content.at(-1)?.text ?? "",
    images: content.flatMap(({ image_url }) => image_url?.url.split(",")[1] ?? []),
  };
}

const nativeMessage = ({ content, reasoning_content, tool_calls, ...rest }: ChatMessage) => ({
  ...rest,
  ...nativeContent(content),
  thinking: reasoning_content,
  tool_calls: tool_calls?.map(({ id, function: call }) => (
    { id, function: { name: call.name, arguments: JSON.parse(call.arguments) } }
  )),
});

async function* events(response: Response, contextTokens: number) {
  const encoder = new TextEncoder();
  let calls = 0;
  for await (const text of lines(response)) {
    const line = Line.parse(JSON.parse(text));
    const { content, thinking, tool_calls } = line.message ?? {};
    const delta = {
      content,
      reasoning_content: thinking,
      tool_calls: tool_calls?.map(({ id = crypto.randomUUID(), function: call }) => ({
        index: calls++,
        id,
        function: { name: call.name, arguments: JSON.stringify(call.arguments ?? {}) },
      })),
    };
    const { prompt_eval_count: prompt_tokens, eval_count: completion_tokens } = line;
    // Versions from before `truncate` ignore it, and fill the context to the brim.
    const wasCut = (prompt_tokens ?? 0) >= contextTokens - 1;
    const message = wasCut ? "The prompt was cut to the context length" : line.error;
    yield encoder.encode(asEvent(
      message ? { error: { message } } : {
        choices: [{ delta, finish_reason: line.done ? line.done_reason : null }],
        usage: line.done ? { prompt_tokens, completion_tokens } : null,
      },
    ));
    if (line.done) return;
  }
}

async function* lines(response: Response) {
  let rest = "";
  for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const whole = (rest + piece).split("\n");
    rest = whole.pop() ?? "";
    yield* whole.filter((line) => line.trim());
  }
  if (rest.trim()) yield rest;
}
