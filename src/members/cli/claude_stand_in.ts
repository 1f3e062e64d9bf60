// Claude Code has no way to run a command in its sandbox but at a model's request. This plays the
// model, on loopback, for one request.
import * as z from "zod";

export interface StandIn extends AsyncDisposable {
  url: string;
  key: string;
  /** What the Bash tool answered. */
  answer(): string | undefined;
}

const Answered = z.object({ type: z.literal("tool_result"), content: z.string() });
const Request = z.object({ messages: z.array(z.object({ content: z.unknown() })) });

function message(block: object, delta: object, stop_reason: string): Response {
  const usage = { input_tokens: 0, output_tokens: 0 };
  const id = crypto.randomUUID();
  const events = [
    {
      type: "message_start",
      message: { id, role: "assistant", model: "moot", content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ];
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  return new Response(body.join(""), { headers: { "content-type": "text/event-stream" } });
}

export function askForCommand(command: string): StandIn {
  const key = crypto.randomUUID();
  let answer: string | undefined;
  let asked = false;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (request.method !== "POST" || request.headers.get("x-api-key") !== key) {
      return new Response(null, { status: 404 });
    }
    if (!asked) {
      asked = true;
      return message(
        { type: "tool_use", id: "toolu_moot", name: "Bash", input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify({ command }) },
        "tool_use",
      );
    }
    const blocks = Request.parse(await request.json()).messages.flatMap(({ content }) => content);
    answer ??= blocks.map((block) => Answered.safeParse(block).data).find(Boolean)?.content;
    return message({ type: "text", text: "" }, { type: "text_delta", text: "Done." }, "end_turn");
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    key,
    answer: () => answer,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
