import { documentBudget } from "../../prompts/materials.ts";
import { estimateTokens } from "../../prompts/prompt.ts";
import type { Meeting } from "../../rules/meeting/state.ts";

const ENTRY_TOKENS = 600;
const CANDIDATE_TOKENS = 2000;

type Agenda = Pick<Meeting, "brief" | "seats" | "settings">;

/** The tokens of each prompt that the documents may take. */
export function meetingBudget({ brief, seats, settings }: Agenda): number {
  const debate = seats.length * (settings.cycles + 1) * ENTRY_TOKENS + CANDIDATE_TOKENS;
  return documentBudget(seats, settings.maxOutput, estimateTokens(brief), debate);
}
