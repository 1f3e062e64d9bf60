// Which fields each step's block has, and which of them a reply may not contradict.
import { SEVERITIES } from "../../rules/core/levels.ts";
import { Stance, type StepName, Vote } from "../../rules/meeting/events.ts";
import { isObject, keysOf, parseBlock, Unreadable } from "../blocks.ts";
import { type Deciding, refuseUnreadWords, refuseWordsAfter } from "../meanings.ts";
import {
  type AroundBlock,
  type Fields,
  fieldsOf,
  listOf,
  type ReplyForm,
  textOf,
} from "../reply.ts";

const folded = (value: unknown): string =>
  textOf(value).toLowerCase().replace(/[\s_-]+/g, " ").replace(/\.$/, "");

/** A number under such a name is a count in some other data. */
const choiceOf = (words: string[]): Deciding => ({
  meaning: (value) => typeof value === "number" ? undefined : folded(value),
  words,
});

const POSITION: Deciding = { meaning: folded };

const OBJECTIONS: Deciding = { meaning: (value) => listOf(value).length ? "some" : "none" };

function findingKey(item: unknown): string {
  const fields = Object.entries(fieldsOf(item, "title"));
  return JSON.stringify(fields.map(([key, value]) => `${key} ${folded(value)}`).sort());
}

const FINDINGS: Deciding = {
  meaning: (value) =>
    Array.isArray(value) || isObject(value)
      ? listOf(value).map(findingKey).sort().join()
      : undefined,
};

const OPENING: ReplyForm = {
  fields: ["position", "assumptions", "risk", "criteria", "evidence"],
  deciding: { position: POSITION },
  showsData: true,
};

const FLOOR: ReplyForm = {
  fields: [
    "stance",
    "holds",
    "answers",
    "concedes",
    "objections",
    "objection",
    "resolves",
    "settle",
    "needs",
    "nominates",
    "evidence",
  ],
  deciding: { stance: choiceOf(Stance.options), objections: OBJECTIONS },
};

const DRAFT: ReplyForm = { fields: ["resolves", "findings", "unexamined"], deciding: {} };

const BALLOT: ReplyForm = {
  fields: ["vote", "reason", "objections", "objection", "holds", "concedes"],
  deciding: { vote: choiceOf(Vote.options), objections: OBJECTIONS },
};

const FORMS = { opening: OPENING, floor: FLOOR, draft: DRAFT, ballot: BALLOT };

const REVIEW_FORMS: Record<StepName, ReplyForm> = {
  opening: {
    fields: [...OPENING.fields, "findings", "unexamined"],
    deciding: { findings: FINDINGS },
  },
  floor: {
    fields: [...FLOOR.fields, "findings", "unexamined", "rulings", "withdraws"],
    deciding: { findings: FINDINGS, rulings: FINDINGS, objections: OBJECTIONS },
  },
  draft: { fields: [...DRAFT.fields, "withdraws"], deciding: { findings: FINDINGS } },
  ballot: {
    fields: [...BALLOT.fields, "rulings"],
    deciding: { ...BALLOT.deciding, rulings: FINDINGS },
  },
};

export const formOf = (step: StepName, review: boolean): ReplyForm =>
  (review ? REVIEW_FORMS : FORMS)[step];

/** An approval implies these: what it votes on, and the objections that it closes. */
const IMPLIED = ["entry", "candidate", "resolves", "withdraws"];

const isOnlyIds = (value: unknown): boolean =>
  listOf(value).every((item) => /^[eo]\d+$/i.test(textOf(item)));

/** An approval is the last thing in its reply, and no block that gives it says more than Moot reads. */
export function refuseQualifiedApproval(
  { after, json, others }: AroundBlock,
  form: ReplyForm,
): void {
  refuseWordsAfter(after);
  const repeats = others.filter((other) => keysOf(other)?.includes("vote"));
  for (const block of [json, ...repeats]) {
    const fields = fieldsOf(parseBlock(block));
    if (typeof fields.vote === "string") {
      const implied = IMPLIED.filter((key) => isOnlyIds(fields[key]));
      refuseUnreadWords(fields, block, ["text", ...form.fields, ...implied]);
    }
  }
}

const SEVERITY = new RegExp(
  `(?<!\\\\)["']severity["']\\s*:\\s*["'](${SEVERITIES.join("|")})["']`,
  "gi",
);

const severitiesIn = (json: string): Set<string> =>
  new Set(Array.from(json.matchAll(SEVERITY), ([, severity]) => severity.toLowerCase()));

/** Findings under another name, or in another block, would leave the report clean. */
export function refuseStrayFindings(
  fields: Fields,
  { json, others }: AroundBlock,
  form: ReplyForm,
): void {
  const inOtherField = Object.entries(fields).some(([key, value]) =>
    !form.fields.includes(key) &&
    (Array.isArray(value) && listOf(value).length > 0 ||
      /(?<!\\)"severity":/i.test(JSON.stringify(value)))
  );
  // Other data can have a severity, so a block must also quote or place something, as findings do.
  const listings = others.filter((other) => /["'](?:title|file|quote)["']\s*:/i.test(other));
  if (inOtherField || !severitiesIn(listings.join()).isSubsetOf(severitiesIn(json))) {
    throw new Unreadable("It had a list or a finding outside `findings`. List them all there.");
  }
}
