import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { VERSION } from "../host/version.ts";
import { printable, printableValue } from "../lib/text.ts";
import { adviceOf, Refusal, type Remedy, reworded } from "../rules/core/refusal.ts";
import type { ServerAccess } from "./outcome.ts";
import { INSTRUCTIONS, type McpTool, TOOLS } from "./tools.ts";

type Connect = () => Promise<ServerAccess>;

const OWNERS_PART = "Tell the owner: these commands and flags are theirs to use.";
const KEY_ADVICE = "An MCP client may not pass its environment on. " +
  "The owner can save the key, or run `moot server restart` in a shell that has it.";

/** A failure in an agent's terms: an input of its tool to change, or something to tell the owner. */
function explain(error: unknown, { input }: McpTool): string {
  const own = ({ action, name = "" }: Remedy) => {
    const field = name.replace(/[A-Z]/g, "_$&").toLowerCase();
    if (action === "set" && field in input.shape) return `\`${field}\``;
    if (action === "run" && name === "list") return "the recall tool";
  };
  const said = adviceOf(error);
  return [
    printable(reworded(said, own)),
    error instanceof Refusal && error.code === "missing-key" && KEY_ADVICE,
    said.remedies?.some((remedy) => !own(remedy)) && OWNERS_PART,
  ].filter(Boolean).join(" ");
}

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
    return { content: [{ type: "text", text: explain(error, tool) }], isError: true };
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
