// Anthropic's Messages API, which Claude Code speaks too.
import { event, textOf, thisTurn } from "./wire.ts";

const STOP_REASONS = { stop: "end_turn", length: "max_tokens", filter: "refusal" };
const ERROR_TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function searchBlocks({ id, sources }) {
  if (!sources.length) return [];
  const content = sources.map(({ url, title = url, date = null }) => (
    { type: "web_search_result", url, title, page_age: date, encrypted_content: "sealed" }
  ));
  const input = { query: "scripted search" };
  return [
    { type: "server_tool_use", id: `srvtoolu_${id}`, name: "web_search", input },
    { type: "web_search_tool_result", tool_use_id: `srvtoolu_${id}`, content },
  ];
}

function whole(turn) {
  const { text, reasoning, toolCalls, usage, finishReason } = turn;
  const usesTool = toolCalls.length && finishReason === "stop";
  return {
    id: `msg_${turn.id}`,
    type: "message",
    role: "assistant",
    model: turn.model,
    content: [
      reasoning && { type: "thinking", thinking: reasoning, signature: "signed" },
      ...searchBlocks(turn),
      text && { type: "text", text },
      ...toolCalls.map((call) => ({ type: "tool_use", ...call })),
    ].filter(Boolean),
    stop_reason: usesTool ? "tool_use" : STOP_REASONS[finishReason] ?? finishReason,
    stop_sequence: null,
    usage: {
      input_tokens: usage ? usage.input - usage.cachedInput - usage.cacheWrite : 0,
      cache_read_input_tokens: usage?.cachedInput,
      cache_creation_input_tokens: usage?.cacheWrite,
      output_tokens: usage?.output ?? 0,
      server_tool_use: { web_search_requests: turn.sources.length ? 1 : 0 },
    },
  };
}

/** A block as it starts, and the deltas that fill it. */
function inPieces(block, pieces) {
  if (block.type === "text") {
    return [{ ...block, text: "" }, pieces.map((text) => ({ type: "text_delta", text }))];
  }
  if (block.type === "thinking") {
    return [{ ...block, thinking: "", signature: "" }, [
      { type: "thinking_delta", thinking: block.thinking },
      { type: "signature_delta", signature: block.signature },
    ]];
  }
  if (!block.input) return [block, []];
  const delta = { type: "input_json_delta", partial_json: JSON.stringify(block.input) };
  return [{ ...block, input: {} }, [delta]];
}

function stream(turn) {
  const { content, stop_reason, usage, ...message } = whole(turn);
  const begun = { ...message, content: [], usage: { ...usage, output_tokens: 0 } };
  const events = [event("message_start", { message: begun }), event("ping")];
  let textEnd = events.length;
  content.forEach((block, index) => {
    const [content_block, deltas] = inPieces(block, turn.pieces);
    events.push(event("content_block_start", { index, content_block }));
    for (const delta of deltas) events.push(event("content_block_delta", { index, delta }));
    if (block.type === "text") textEnd = events.length;
    events.push(event("content_block_stop", { index }));
  });
  events.push(event("message_delta", { delta: { stop_reason }, usage }), event("message_stop"));
  return { opening: events.slice(0, textEnd), ending: events.slice(textEnd) };
}

const error = (status, message) => (
  { type: "error", error: { type: ERROR_TYPES[status] ?? "api_error", message } }
);

export const anthropic = {
  name: "anthropic",
  route: /\/messages$/,
  read(body) {
    const blocks = body.messages.flatMap((message) => message.content);
    return {
      model: body.model,
      stream: body.stream,
      text: textOf([body.system, blocks]),
      tools: (body.tools ?? []).map((tool) => tool.name),
      toolResults: thisTurn(blocks).filter(({ type }) => type === "tool_result")
        .map(({ content }) => textOf(content)),
      schema: body.output_config?.format?.schema,
    };
  },
  whole,
  stream,
  error,
  errorEvent: (message) => event("error", error(529, message)),
};
