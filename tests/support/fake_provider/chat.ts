// Chat completions: OpenRouter, Hugging Face, local servers and Hermes.
import { data, textOf } from "./wire.ts";

const FINISH_REASONS = { filter: "content_filter" };
const SEALED = { type: "reasoning.encrypted", data: "signed" };

function finishOf({ toolCalls, finishReason }) {
  if (toolCalls.length && finishReason === "stop") return "tool_calls";
  return FINISH_REASONS[finishReason] ?? finishReason;
}

const callsOf = ({ toolCalls }) =>
  toolCalls.map(({ id, name, input }, index) => (
    { index, id, type: "function", function: { name, arguments: JSON.stringify(input) } }
  ));

const usageOf = ({ usage }) =>
  usage && {
    prompt_tokens: usage.input,
    prompt_tokens_details: { cached_tokens: usage.cachedInput },
    completion_tokens: usage.output,
    total_tokens: usage.input + usage.output,
    cost: usage.cost,
  };

const envelope = ({ id, model }, object) => (
  { id: `chatcmpl-${id}`, object, created: 1790000000, model }
);

function whole(turn) {
  const message = {
    role: "assistant",
    content: turn.text,
    reasoning_content: turn.reasoning,
    ...turn.toolCalls.length && { tool_calls: callsOf(turn) },
  };
  return {
    ...envelope(turn, "chat.completion"),
    choices: [{ index: 0, message, finish_reason: finishOf(turn) }],
    usage: usageOf(turn),
  };
}

function stream(turn) {
  const chunk = (fields) => data({ ...envelope(turn, "chat.completion.chunk"), ...fields });
  const delta = (delta, finish_reason = null) =>
    chunk({ choices: [{ index: 0, delta, finish_reason }] });
  return {
    opening: [
      ": a comment, as OpenRouter sends while it waits\n\n",
      delta({ role: "assistant", content: "", reasoning_content: turn.reasoning }),
      ...turn.reasoning ? [delta({ reasoning_details: [SEALED] })] : [],
      ...turn.pieces.map((content) => delta({ content })),
    ],
    ending: [
      ...callsOf(turn).map((call) => delta({ tool_calls: [call] })),
      delta({}, finishOf(turn)),
      ...turn.usage ? [chunk({ choices: [], usage: usageOf(turn) })] : [],
      "data: [DONE]\n\n",
    ],
  };
}

export function readMessages({ model, messages, tools = [] }) {
  const contents = (wanted) => messages.filter(wanted).map(({ content }) => textOf(content));
  return {
    model,
    text: textOf(contents(({ role }) => role !== "tool")),
    tools: tools.map((tool) => tool.function.name),
    toolResults: contents(({ role }) => role === "tool"),
  };
}

const error = (code, message) => ({ error: { code, message } });

export const chat = {
  name: "chat",
  route: /\/chat\/completions$/,
  read: (body) => ({
    ...readMessages(body),
    stream: body.stream,
    schema: body.response_format?.json_schema?.schema,
  }),
  whole,
  stream,
  error,
  errorEvent: (message) => data(error(502, message)),
};
