import type { Command } from "./command.ts";
import { apiKeyCommands } from "./commands/api_keys.ts";
import { candidateCommands } from "./commands/candidates.ts";
import { completionsCommand } from "./commands/completions.ts";
import { connectionCommands } from "./commands/connections.ts";
import { councilCommands } from "./commands/councils.ts";
import { deviceCommands } from "./commands/devices.ts";
import { diagnosisCommands } from "./commands/diagnosis.ts";
import { dismissalCommands } from "./commands/dismissals.ts";
import { documentCommands } from "./commands/documents.ts";
import { evalCommand } from "./commands/evals.ts";
import { fixCommand } from "./commands/fix.ts";
import { hermesCommands } from "./commands/hermes.ts";
import { historyCommands } from "./commands/history.ts";
import { initCommand } from "./commands/init.ts";
import { juryCommands } from "./commands/juries.ts";
import { mcpCommand } from "./commands/mcp.ts";
import { meetingCommands } from "./commands/meetings.ts";
import { postCommand } from "./commands/post.ts";
import { recordCommands } from "./commands/records.ts";
import { securityCommands } from "./commands/security.ts";
import { serverCommands } from "./commands/server.ts";
import { statsCommands } from "./commands/stats.ts";
import { steeringCommands } from "./commands/steering.ts";
import { workspaceCommands } from "./commands/workspaces.ts";

export const GROUPS: Record<string, Command[]> = {
  "Meetings": [...meetingCommands, ...steeringCommands],
  "Juries": [...juryCommands, evalCommand],
  "Members": [...connectionCommands, ...councilCommands, ...hermesCommands],
  "Code and documents": [
    ...workspaceCommands,
    initCommand,
    fixCommand,
    postCommand,
    ...dismissalCommands,
    ...candidateCommands,
    ...securityCommands,
    ...documentCommands,
  ],
  "History": [...historyCommands, ...statsCommands, ...recordCommands],
  "Server": [...serverCommands, ...diagnosisCommands, ...deviceCommands],
  "Agents and shells": [
    mcpCommand,
    ...apiKeyCommands,
    completionsCommand((): Command[] => COMMANDS),
  ],
};

export const COMMANDS: Command[] = Object.values(GROUPS).flat();
