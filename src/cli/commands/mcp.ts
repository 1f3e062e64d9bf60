import { type Command, command } from "../command.ts";
import { TO_RESTART } from "../permissions.ts";

export const mcpCommand: Command = command({
  name: "mcp",
  summary: "Serve a coding agent over MCP, on standard input and output",
  details: "Set up with `claude mcp add --scope user moot -- moot mcp`, " +
    "or `codex mcp add moot -- moot mcp`.",
  keeps: TO_RESTART,
  run: async ({ flags }) => (await import("../mcp_session.ts")).runSession(mcpCommand, flags),
});
