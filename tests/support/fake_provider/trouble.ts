// Failures as vendors describe them, for a script to answer with.
import { event } from "./wire.ts";

/** OpenAI accepts a request, and then fails it within the stream. */
export function responseFailed(code, message, { inProgress = false } = {}) {
  const response = {
    id: "resp_1",
    object: "response",
    created_at: 1790000000,
    model: "m",
    status: "in_progress",
    output: [],
  };
  const item = { type: "reasoning", id: "rs_1", summary: [] };
  const body = [
    event("response.created", { sequence_number: 0, response }),
    inProgress && event("response.output_item.added", { output_index: 0, item }),
    event("response.failed", {
      sequence_number: 2,
      response: { ...response, status: "failed", error: { code, message }, usage: null },
    }),
  ].filter(Boolean).join("");
  return { body, headers: { "content-type": "text/event-stream" } };
}

/** Claude refuses kept thinking once the messages before it have changed, unless told to drop it. */
export function bindingThinking(script) {
  const textOf = (messages) =>
    messages.map((message) =>
      JSON.stringify(message, (key, value) => key === "cache_control" ? undefined : value)
    );
  let before = [];
  return (request) => {
    const { messages, thinking } = request.body;
    const now = textOf(messages);
    const rewritten = before.some((message, at) => message !== now[at]);
    const kept = now.some((message) => /"(signature|reasoning_details)"/.test(message));
    const drops = thinking?.block_binding?.prefix_mismatch_behavior === "drop_block" &&
      request.headers["anthropic-beta"]?.includes("thinking-binding-controls");
    if (rewritten && kept && !drops) {
      const message = "Invalid `signature` in `thinking` block. " +
        "The block is bound to a different conversation.";
      return { status: 400, body: { error: { type: "invalid_request_error", message } } };
    }
    before = now;
    return script(request);
  };
}
