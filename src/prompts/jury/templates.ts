import foreman from "../../../data/prompts/jury/foreman.md" with { type: "text" };
import group from "../../../data/prompts/jury/group.md" with { type: "text" };
import juror from "../../../data/prompts/jury/juror.md" with { type: "text" };
import rebuttal from "../../../data/prompts/jury/rebuttal.md" with { type: "text" };

/** What each step asks for. */
export const JURY_TEMPLATES = { juror, rebuttal, group, foreman };
