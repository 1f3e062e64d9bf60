import type { Command } from "../command.ts";

export const candidateCommands: Command[] = [];
