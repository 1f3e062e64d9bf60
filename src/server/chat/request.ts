// What a chat completion may ask for. Fields that are not named here are ignored.
import * as z from "zod";
import { ChatFailure } from "./failure.ts";

const NO_TOOLS = "A council cannot call tools. Send the request without them.";
const TEXT_ONLY = "A council answers in text only.";

const none = (why: string) => z.array(z.unknown()).max(0, why).nullish();
const absent = (why: string) => z.null(why).optional();
const NoToolChoice = z.enum(["none", "auto"], NO_TOOLS).nullish();

const DataUrl = z.string().regex(
  /^data:[^,]{0,200};base64,/i,
  "Moot does not fetch addresses here. Send the content itself, as a base64 data URL.",
);

const Part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("refusal"), refusal: z.string() }),
  z.object({
    type: z.literal("image_url"),
    image_url: z.preprocess(
      (given) => typeof given === "string" ? { url: given } : given,
      z.object({ url: DataUrl }),
    ),
  }),
  z.object({
    type: z.literal("file"),
    file: z.object({
      file_id: absent("Moot keeps no files by id. Send file_data."),
      filename: z.string().nullish(),
      file_data: DataUrl,
    }),
  }),
], "A part must be text, image_url or file.");
export type ChatPart = z.infer<typeof Part>;

const Message = z.object({
  role: z.enum(["system", "developer", "user", "assistant"], {
    error: ({ input }) => input === "tool" || input === "function" ? NO_TOOLS : undefined,
  }),
  tool_calls: none(NO_TOOLS),
  function_call: absent(NO_TOOLS),
  content: z.preprocess(
    (given) => typeof given === "string" ? [{ type: "text", text: given }] : given ?? [],
    z.array(Part, "Give a string, or a list of parts."),
  ),
});
export type ChatMessage = z.infer<typeof Message>;

const ChatRequest = z.object({
  model: z.string("Give a council's name."),
  tools: none(NO_TOOLS),
  functions: none(NO_TOOLS),
  tool_choice: NoToolChoice,
  function_call: NoToolChoice,
  web_search_options: absent("Members search only where the council was saved with research."),
  n: z.literal(1, "A council gives one answer. Leave it out, or set it to 1.").nullish(),
  response_format: z.object({
    type: z.literal("text", "A council answers in prose, and cannot promise JSON."),
  }).nullish(),
  logprobs: z.literal(false, "A council has no token probabilities.").nullish(),
  modalities: z.array(z.literal("text", TEXT_ONLY)).nullish(),
  audio: absent(TEXT_ONLY),
  messages: z.array(Message, "Give a list of messages."),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
}, "The body must be a JSON object.");
export type ChatRequest = z.infer<typeof ChatRequest>;

const MAX_MESSAGES = 10_000;

export function parseChatRequest(body: unknown): ChatRequest {
  const { messages } = Object(body);
  if (Array.isArray(messages) && messages.length > MAX_MESSAGES) {
    throw tooLong("A conversation may have 10,000 messages.");
  }
  const { data, error } = ChatRequest.safeParse(body);
  if (data) return data;
  const [{ path, message }] = error.issues;
  const param = z.core.toDotPath(path) || null;
  throw new ChatFailure(400, "invalid_value", param ? `${param}: ${message}` : message, param);
}

/** Chat tools know this code, and some shorten the conversation when they see it. */
export const tooLong = (limit: string): ChatFailure =>
  new ChatFailure(400, "context_length_exceeded", `${limit} Send less.`, "messages");
