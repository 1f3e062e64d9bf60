// Ollama's own /api/chat, which streams lines of JSON.
import { readMessages } from "./chat.ts";

const line = (value) => `${JSON.stringify(value)}\n`;

const chunk = ({ model }, message) => ({
  model,
  created_at: "2026-10-01T00:00:00Z",
  message: { role: "assistant", content: "", ...message },
  done: false,
});

const callsOf = ({ toolCalls }) =>
  toolCalls.map(({ id, name, input }) => ({ id, function: { name, arguments: input } }));

const last = (turn, message) => ({
  ...chunk(turn, message),
  done: true,
  done_reason: turn.finishReason,
  prompt_eval_count: turn.usage?.input,
  eval_count: turn.usage?.output,
});

export const ollama = {
  name: "ollama",
  route: /\/api\/chat$/,
  contentType: "application/x-ndjson",
  read: (body) => ({ ...readMessages(body), stream: body.stream ?? true, schema: body.format }),
  whole: (turn) => last(turn, { content: turn.text, tool_calls: callsOf(turn) }),
  stream: (turn) => ({
    opening: [
      ...turn.reasoning ? [{ thinking: turn.reasoning }] : [],
      ...turn.pieces.map((content) => ({ content })),
    ].map((message) => line(chunk(turn, message))),
    ending: [
      ...callsOf(turn).map((call) => line(chunk(turn, { tool_calls: [call] }))),
      line(last(turn)),
    ],
  }),
  error: (_status, message) => ({ error: message }),
  errorEvent: (message) => line({ error: message }),
};
