import text from "../../../data/skills/moot-council/SKILL.md" with { type: "text" };

export const SKILL_NAME = "moot-council";

export const COUNCIL_SKILL: string = text;
