import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { VERSION } from "../host/version.ts";
import { messageOf } from "../lib/errors.ts";
import { printable, printableValue } from "../lib/text.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { ServerAccess } from "./outcome.ts";
import { INSTRUCTIONS, type McpTool, TOOLS } from "./tools.ts";

type Connect = () => Promise<ServerAccess>;

const KEY_ADVICE = " An MCP client may not pass its environment on. " +
  "The owner can save the key, or run `moot server restart` in a shell that has it.";

async function answer(
  tool: McpTool,
  input: unknown,
  connect: Connect,
  { mcpReq: { _meta, signal, notify } }: ServerContext,
): Promise<CallToolResult> {
  const startedAt = Date.now();
  const progressToken = _meta?.progressToken;
  async function report(progress: number, message: string): Promise<void> {
    if (progressToken === undefined) return;
    await notify({
      method: "notifications/progress",
      params: { progressToken, progress, message },
    });
  }
  try {
    const value = printableValue(
      await tool.run({ ...await connect(), startedAt, signal, report }, input),
    );
    return { content: [{ type: "text", text: JSON.stringify(value) }], structuredContent: value };
  } catch (error) {
    const advice = error instanceof Refusal && error.code === "missing-key" ? KEY_ADVICE : "";
    return {
      content: [{ type: "text", text: printable(messageOf(error)) + advice }],
      isError: true,
    };
  }
}

/** Serves on standard input and output until the client closes its end. */
export function serveMcp(connect: Connect): Promise<void> {
  serveStdio(() => {
    const server = new McpServer({ name: "moot", version: VERSION }, {
      instructions: INSTRUCTIONS,
    });
    for (const [name, tool] of Object.entries(TOOLS)) {
      const { description, input: inputSchema, annotations } = tool;
      server.registerTool(
        name,
        { description, inputSchema, annotations },
        (input, context) => answer(tool, input, connect, context),
      );
    }
    return server;
  }, { onerror: (error) => console.error(`moot: ${error.message}`) });
  return new Promise((done) => process.stdin.once("end", done).once("close", done));
}
