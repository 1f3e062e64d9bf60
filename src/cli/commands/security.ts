import type { Command } from "../command.ts";

export const securityCommands: Command[] = [];
