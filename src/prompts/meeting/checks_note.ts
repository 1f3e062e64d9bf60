import wording from "../../../data/prompts/meeting/checks.md" with { type: "text" };
import { fill } from "../markup.ts";

/** For the tail of an implementer's prompt. */
export function checksNotes(checks: string[]): string[] {
  if (!checks.length) return [];
  const commands = checks.map((command) => `- ${command.replaceAll("\n", "\n  ")}`).join("\n");
  return [fill(wording, { commands })];
}
