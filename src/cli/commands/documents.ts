import type { Command } from "../command.ts";

export const documentCommands: Command[] = [];
