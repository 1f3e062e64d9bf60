import type { Command } from "../command.ts";

export const hermesCommands: Command[] = [];
