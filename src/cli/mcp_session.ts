import { serveMcp } from "../mcp/server.ts";
import type { Command } from "./command.ts";
import { Context } from "./context.ts";

/** A session outlives an idle or restarted server, so each tool call finds or starts one afresh. */
export function runSession(command: Command, flags: Context["flags"]): Promise<void> {
  const context = () => new Context(command, flags);
  if (Deno.stdin.isTerminal()) {
    context().note("Waiting for an MCP client. See `moot mcp --help`, or press Ctrl-C.");
  }
  return serveMcp(() => context().api());
}
