// From a reply's fields to a move.
import * as z from "zod";
import {
  type Claim,
  type EntryQuote,
  type Evidence,
  type Move,
  Stance,
  type StepName,
  Vote,
} from "../../rules/meeting/events.ts";
import { blocksIn, keysOf } from "../blocks.ts";
import { restore } from "../markup.ts";
import {
  type Fields,
  fieldsOf,
  listOf,
  oneOf,
  placeholdersIn,
  type Reading,
  readReply,
  refuseParroting,
  replySchema,
  textOf,
  textsOf,
  Unreadable,
} from "../reply.ts";
import { namedId, quotedPlace, reviewFieldsOf, reviewShape } from "../review/fields.ts";
import { REVIEW_TEMPLATES } from "../review/instructions.ts";
import { readDivision, refuseLateDivision } from "./division.ts";
import { commandNamedIn, commandsCitedIn } from "./cited_commands.ts";
import { formOf, refuseQualifiedApproval, refuseStrayFindings } from "./forms.ts";
import { MEETING_TEMPLATES } from "./templates.ts";

const PLACEHOLDERS = placeholdersIn(Object.values(MEETING_TEMPLATES));
const REVIEW_PLACEHOLDERS = placeholdersIn(REVIEW_TEMPLATES);

/** The quote is checked, so the entry's id may stand among other words. */
const entryOf = (value: unknown): string =>
  namedId("e", /\be\d+\b/i.exec(textOf(value))?.[0] ?? value);

function resolvesOf(fields: Fields): string[] {
  const ids = listOf(fields.resolves).flatMap((item) =>
    textOf(fieldsOf(item, "id").id).split(/[,;]/)
  );
  return listOf(ids).map((id) => namedId("o", id));
}

/** Left out, it is not assumed. Given in other words, it is not guessed. */
function holdsOf({ holds }: Fields): boolean | undefined {
  if (holds === undefined || holds === null || holds === "") return undefined;
  return ["true", "yes"].includes(oneOf("holds", `${holds}`, ["true", "false", "yes", "no"]));
}

function entryQuote(item: unknown): EntryQuote {
  const { entry, quote } = fieldsOf(item, "quote");
  return { entry: entryOf(entry), quote: restore(textOf(quote)) };
}

/** An objection in any shape is kept: dissent is never lost to its form. */
function claimOf(item: unknown): Claim {
  const { claim, quote, entry: _, ...rest } = fieldsOf(item, "claim");
  const [conditions, others] = [true, false].map((wanted) =>
    Object.keys(rest).filter((key) => key.includes("condition") === wanted).map((key) => rest[key])
  );
  return {
    claim: restore(textOf(claim) || textOf(quote) || textOf(others)),
    condition: textOf(conditions),
  };
}

const objectionsOf = ({ objections, objection }: Fields): unknown[] =>
  listOf([objections, objection].flat());

function evidenceOf(item: unknown): Evidence {
  const fields = fieldsOf(item, "quote");
  const source = textOf(fields.file) ? "file" : "document";
  return { source, name: textOf(fields[source]), ...quotedPlace(fields) };
}

function requireProse(prose: string, fields: Fields, names: string[]): void {
  if (!prose) throw new Unreadable("It had no prose before its json block.");
  // A block of other fields is an example within the answer, and must not be cut out of it.
  const keys = Object.keys(fields).filter((key) => key !== "text");
  if (keys.length && !keys.some((key) => names.includes(key))) {
    throw new Unreadable(`Its last json block has none of: ${names.join(", ")}.`);
  }
}

function moveOf(step: StepName, review: boolean, fields: Fields, prose: string): Move {
  switch (step) {
    case "opening": {
      if (!review) requireProse(prose, fields, formOf(step, review).fields);
      const own = (value: unknown) =>
        textsOf(value).filter((text) => !PLACEHOLDERS.has(`"${text}"`));
      const position = own(fields.position).join("; ").replace(/\s+/g, " ");
      return {
        step,
        ...position && { position },
        assumptions: own(fields.assumptions),
        risk: own(fields.risk).join("; "),
        criteria: own(fields.criteria),
      };
    }
    case "floor":
      return {
        step,
        ...!review && {
          stance: oneOf("stance", fields.stance, Stance.options),
          holds: holdsOf(fields),
        },
        answers: listOf(fields.answers).map(entryQuote)[0] ?? null,
        concedes: listOf(fields.concedes).map(entryQuote),
        objections: objectionsOf(fields).map((item) => ({
          entry: entryOf(fieldsOf(item).entry),
          ...claimOf(item),
        })),
        resolves: resolvesOf(fields),
        settle: textsOf(fields.settle).join("; "),
        needs: textsOf(fields.needs).join("; "),
        nominates: textOf(fields.nominates).toUpperCase().replace(/^MEMBER\s*/, ""),
        evidence: listOf(fields.evidence).filter((item) => !commandNamedIn(item)).map(evidenceOf),
      };
    case "draft":
      refuseLateDivision(fields);
      requireProse(prose, fields, formOf(step, review).fields);
      return {
        step,
        resolves: resolvesOf(fields),
        findings: [],
        unexamined: textsOf(fields.unexamined),
      };
    case "ballot":
      return {
        step,
        vote: oneOf("vote", fields.vote, Vote.options),
        holds: review ? undefined : holdsOf(fields),
        concedes: listOf(fields.concedes).map(entryQuote),
        reason: textOf(fields.reason),
        objections: objectionsOf(fields).map(claimOf),
        ...textsOf(fields.needs).length && { needs: textsOf(fields.needs).join("; ") },
      };
  }
}

const EMPTY_BLOCK = '```json\n{"assumptions": []}\n```';

/** A brief about findings draws a block of findings. It then stays in the opening, as prose. */
function endsLikeASearch(reply: string): boolean {
  const keys = keysOf(blocksIn(reply).at(-1)?.json ?? "") ?? [];
  return keys.includes("findings") && keys.every((key) => ["findings", "unexamined"].includes(key));
}

/** `undebated`: the drafter may ask for a debate in place of writing a candidate. */
export function readMove(
  step: StepName,
  review: boolean,
  reply: string,
  undebated = false,
): Reading<Move> {
  const division = step === "draft" && undebated && readDivision(reply);
  if (division) return division;
  const form = formOf(step, review);
  if (step === "opening" && !review && endsLikeASearch(reply)) {
    return readMove(step, review, `${reply}\n\n${EMPTY_BLOCK}`);
  }
  return readReply(reply, form, (fields, prose, surroundings) => {
    // An opening's fields decide nothing, so there a copied one is only left blank.
    if (step !== "opening") refuseParroting(fields, review ? REVIEW_PLACEHOLDERS : PLACEHOLDERS);
    const move = moveOf(step, review, fields, prose);
    if (move.step === "ballot" && move.vote === "approve") {
      refuseQualifiedApproval(surroundings, form);
    }
    if (review) Object.assign(move, reviewFieldsOf(step, fields));
    if (review && step !== "ballot") refuseStrayFindings(fields, surroundings, form);
    const commands = commandsCitedIn(fields);
    return move.step !== "draft" && commands.length ? { ...move, commands } : move;
  });
}

/** The schema that a second asking is constrained to. */
export function moveSchema(
  step: StepName,
  review: boolean,
  undebated = false,
): Record<string, unknown> {
  const text = z.string();
  const list = (shape: z.ZodRawShape) => z.array(z.strictObject(shape));
  const quote = { entry: text, quote: text };
  const ballot = { vote: Vote, reason: text, objections: list({ claim: text, condition: text }) };
  if (review) return replySchema({ ...step === "ballot" && ballot, ...reviewShape(step) });
  return replySchema(
    {
      opening: { position: text, assumptions: z.array(text), risk: text, criteria: z.array(text) },
      floor: {
        stance: Stance,
        holds: z.boolean(),
        answers: z.strictObject(quote),
        concedes: list(quote),
        objections: list({ entry: text, claim: text, condition: text }),
        resolves: z.array(text),
        settle: text,
        needs: text,
      },
      draft: {
        ...undebated && { divided: text },
        resolves: z.array(text),
      },
      ballot: { ...ballot, ...undebated && { holds: z.boolean(), concedes: list(quote) } },
    }[step],
  );
}
