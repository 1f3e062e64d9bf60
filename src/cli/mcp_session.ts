import { serveMcp } from "../mcp/server.ts";
import type { Command } from "./command.ts";
import { Context } from "./context.ts";

/** A session outlives an idle or restarted server, so each tool call finds or starts one afresh. */
export function runSession(command: Command, flags: Context["flags"]): Promise<void> {
  if (Deno.stdin.isTerminal()) {
    console.error("Waiting for an MCP client. See `moot mcp --help`, or press Ctrl-C.");
  }
  return serveMcp(async () => {
    const context = new Context(command, flags);
    return { api: await context.api(), folder: (path) => context.folder(path) };
  });
}
