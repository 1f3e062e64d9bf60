import type { Command } from "../command.ts";

export const councilCommands: Command[] = [];
