import ballot from "../../../data/prompts/meeting/ballot.md" with { type: "text" };
import draft from "../../../data/prompts/meeting/draft.md" with { type: "text" };
import floor from "../../../data/prompts/meeting/floor.md" with { type: "text" };
import opening from "../../../data/prompts/meeting/opening.md" with { type: "text" };

/** What each step asks for. */
export const MEETING_TEMPLATES = { opening, floor, draft, ballot };
