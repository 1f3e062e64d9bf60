// Codex can read a file only through its shell. With no shell, it is lent Moot's tools over MCP.
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { messageOf } from "../../lib/errors.ts";
import type { Call, Tool } from "../member.ts";
import { asModelSees } from "./codex_events.ts";

export interface Bridge extends AsyncDisposable {
  url: string;
  token: string;
}

async function use(tool: Tool, input: unknown, call: Call) {
  const [text, isError] = await tool.run(input, call.signal).then(
    (text) => [text, false] as const,
    (error) => [messageOf(error), true] as const,
  );
  call.onActivity({ tool: tool.name, detail: tool.detail(input), failed: isError });
  call.onToolResult?.({ detail: tool.detail(input), text: asModelSees(text) });
  return { content: [{ type: "text" as const, text }], isError };
}

/** Serves the call's tools on loopback until disposal, to the holder of the token alone. */
export function lendTools(call: Call): Bridge {
  const token = crypto.randomUUID();
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "moot", version: "1" });
    for (const tool of call.tools) {
      const { name, description, input: inputSchema } = tool;
      server.registerTool(name, { description, inputSchema }, (input) => use(tool, input, call));
    }
    return server;
  });
  const listener = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) =>
      request.headers.get("authorization") === `Bearer ${token}`
        ? handler.fetch(request)
        : new Response(null, { status: 403 }),
  );
  return {
    url: `http://127.0.0.1:${listener.addr.port}/mcp`,
    token,
    async [Symbol.asyncDispose]() {
      await handler.close();
      await listener.shutdown();
    },
  };
}
