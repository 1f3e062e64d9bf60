// OpenAI's Responses API, which xAI and Codex speak too.
import { event, textOf, thisTurn } from "./wire.ts";

const INCOMPLETE = { length: "max_output_tokens", filter: "content_filter" };

const citation = ({ url, title = url }) => (
  { type: "url_citation", url, title, start_index: 0, end_index: 1 }
);

function outputOf({ id, text, reasoning, sources, toolCalls }) {
  const status = "completed";
  const summary = [{ type: "summary_text", text: reasoning }];
  const action = {
    type: "search",
    query: "scripted search",
    sources: sources.map(({ url }) => ({ type: "url", url })),
  };
  const content = [{ type: "output_text", text, annotations: sources.map(citation) }];
  return [
    reasoning && { type: "reasoning", id: `rs_${id}`, status, summary },
    sources.length && { type: "web_search_call", id: `ws_${id}`, status, action },
    text && { type: "message", id: `msg_${id}`, role: "assistant", status, content },
    ...toolCalls.map(({ id, name, input }) => ({
      ...typeof input === "string"
        ? { type: "custom_tool_call", input }
        : { type: "function_call", arguments: JSON.stringify(input) },
      id: `fc_${id}`,
      call_id: id,
      name,
      status,
    })),
  ].filter(Boolean);
}

function whole(turn) {
  const { usage } = turn;
  const reason = INCOMPLETE[turn.finishReason];
  return {
    id: `resp_${turn.id}`,
    object: "response",
    created_at: 1790000000,
    model: turn.model,
    status: reason ? "incomplete" : "completed",
    incomplete_details: reason ? { reason } : null,
    output: outputOf(turn),
    usage: usage && {
      input_tokens: usage.input,
      input_tokens_details: {
        cached_tokens: usage.cachedInput,
        cache_write_tokens: usage.cacheWrite,
      },
      output_tokens: usage.output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: usage.input + usage.output,
      cost_in_usd_ticks: usage.cost && Math.round(usage.cost * 1e10),
    },
  };
}

function stream(turn) {
  const response = whole(turn);
  const events = [];
  const emit = (type, fields) =>
    events.push(event(`response.${type}`, { sequence_number: events.length, ...fields }));
  emit("created", { response: { ...response, status: "in_progress", output: [], usage: null } });
  let textEnd = events.length;
  response.output.forEach((item, output_index) => {
    const isMessage = item.type === "message";
    const begun = isMessage ? { ...item, status: "in_progress", content: [] } : item;
    emit("output_item.added", { output_index, item: begun });
    if (isMessage) {
      const at = { item_id: item.id, output_index, content_index: 0 };
      emit("content_part.added", { ...at, part: { type: "output_text", text: "" } });
      for (const delta of turn.pieces) emit("output_text.delta", { ...at, delta });
      textEnd = events.length;
      item.content[0].annotations.forEach((annotation, annotation_index) =>
        emit("output_text.annotation.added", { ...at, annotation_index, annotation })
      );
      emit("output_text.done", { ...at, text: turn.text });
    }
    emit("output_item.done", { output_index, item });
  });
  emit(response.status, { response });
  return { opening: events.slice(0, textEnd), ending: events.slice(textEnd) };
}

const toolNames = (tools = []) =>
  tools.flatMap((tool) => tool.tools ? toolNames(tool.tools) : tool.name ?? tool.type);

export const responses = {
  name: "responses",
  route: /\/responses$/,
  read(body) {
    const items = typeof body.input === "string" ? [{ content: body.input }] : body.input;
    return {
      model: body.model,
      stream: body.stream,
      text: textOf([body.instructions, ...items.filter(({ role }) => role).map((m) => m.content)]),
      tools: toolNames([...body.tools ?? [], ...items.flatMap((item) => item.tools ?? [])]),
      toolResults: thisTurn(items).filter(({ type }) => type?.endsWith("_call_output"))
        .map(({ output }) => textOf(output)),
      schema: body.text?.format?.schema,
    };
  },
  whole,
  stream,
  error: (status, message) => ({ error: { message, type: "error", code: String(status) } }),
  errorEvent: (message) => event("error", { sequence_number: 0, code: "server_error", message }),
};
