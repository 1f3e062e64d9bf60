import { type DocumentBudget, documentBudget } from "../../prompts/materials.ts";
import type { DocumentFacts } from "../../rules/core/document.ts";
import type { Meeting } from "../../rules/meeting/state.ts";

const ENTRY_TOKENS = 600;
const CANDIDATE_TOKENS = 2000;

export function meetingBudget(
  meeting: Pick<Meeting, "brief" | "seats" | "settings"> & Partial<Pick<Meeting, "workspace">> & {
    documents?: DocumentFacts[];
  },
): DocumentBudget {
  const entries = meeting.seats.length * (meeting.settings.cycles + 1);
  const change = meeting.workspace?.change?.diff.size?.tokens ?? 0;
  return documentBudget(meeting, meeting.brief, change + entries * ENTRY_TOKENS + CANDIDATE_TOKENS);
}
