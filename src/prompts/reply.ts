// Splits a reply into its prose and its JSON block. Generous about form; it never guesses content.
import * as z from "zod";
import again from "../../data/prompts/again.md" with { type: "text" };
import { withinReasoning, withoutReasoning } from "../lib/reasoning.ts";
import { blocksIn, isObject, type JsonBlock, keysOf, parseBlock, Unreadable } from "./blocks.ts";
import { fill } from "./markup.ts";
import { type Deciding, refuseSecondMeanings } from "./meanings.ts";

export { Unreadable };

/** Keys are in lower case. */
export type Fields = Record<string, unknown>;

export type Reading<Move> =
  | { prose: string; move: Move; problem?: undefined }
  | { prose: string; move?: undefined; problem: string };

/** What a step's block holds. */
export interface ReplyForm {
  /** Every field that Moot reads, apart from `text`. */
  fields: string[];
  /** The fields that a reply may give only one meaning. */
  deciding: Record<string, Deciding>;
  /** The prose may show data that uses these names, so only blocks of the form's fields compete. */
  showsData?: boolean;
}

/** What a reply holds besides the fields and the prose. */
export interface AroundBlock {
  /** The text after the block. */
  after: string;
  /** The block as it was written. */
  json: string;
  /** The reply's other blocks, as they were written. */
  others: string[];
}

/** Past this, a list is a runaway. */
export const MAX_ITEMS = 500;

/** The last block counts, but for examples of something else. A broken one has no stand-in. */
function answerAmong(blocks: JsonBlock[], form: ReplyForm): JsonBlock {
  const hasField = (keys: string[]) => keys.some((key) => form.fields.includes(key));
  for (const block of blocks.toReversed()) {
    const keys = keysOf(block.json);
    if (keys && hasField(keys)) return block;
    if (!keys?.length || keys.includes("text")) break;
  }
  const last = blocks.at(-1);
  if (!last) throw new Unreadable("It did not end with a fenced json block.");
  return last;
}

function textWithout(text: string, blocks: JsonBlock[]): string {
  const starts = [0, ...blocks.map(({ end }) => end)];
  return starts.map((start, at) => text.slice(start, blocks[at]?.start).trim())
    .filter(Boolean).join("\n\n");
}

/** The parts of a reply in which a deciding field would compete with the block's own. */
function rivalsOf(fields: Fields, around: string, others: string[], form: ReplyForm): unknown[] {
  const own = Object.entries(fields).filter(([key]) => !Object.hasOwn(form.deciding, key));
  if (!form.showsData) return [around, Object.fromEntries(own)];
  const within = blocksIn(textOf(fields.text)).map(({ json }) => json);
  return [...others, ...within].filter((json) =>
    (keysOf(json) ?? []).every((key) => key === "text" || form.fields.includes(key))
  );
}

export function readReply<Move>(
  reply: string,
  form: ReplyForm,
  read: (fields: Fields, prose: string, surroundings: AroundBlock) => Move,
): Reading<Move> {
  const text = withoutReasoning(reply).toWellFormed();
  if (!text) return { prose: "", problem: "It was empty." };
  try {
    const blocks = blocksIn(text);
    const answer = answerAmong(blocks, form);
    const { json } = answer;
    const after = text.slice(answer.end);
    if (withinReasoning(text.slice(0, answer.start), after)) {
      throw new Unreadable("Its json block was inside its reasoning.");
    }
    const fields = fieldsOf(parseBlock(json));
    const decides = Object.keys(form.deciding).some((key) => key in fields);
    const copies = decides ? blocks.filter((block) => block.json === json) : [answer];
    const others = blocks.map((block) => block.json).filter((other) => other !== json);
    const around = textWithout(text, copies);
    const within = textOf(fields.text);
    const prose = around.includes(within) ? around : `${around}\n\n${within}`.trim();
    const move = read(fields, prose, { after, json, others });
    refuseSecondMeanings(fields, rivalsOf(fields, around, others, form), form.deciding);
    return { prose, move };
  } catch (error) {
    if (error instanceof Unreadable) return { prose: text, problem: error.message };
    throw error;
  }
}

/** An object's fields, or a plain value as the field named `main`. */
export function fieldsOf(value: unknown, main = "text"): Fields {
  if (!isObject(value)) return { [main]: value };
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key.trim().toLowerCase(), each]),
  );
}

/** Whatever words a value holds. */
export function textOf(value: unknown): string {
  if (value === null || value === undefined || value === false) return "";
  if (typeof value !== "object") return `${value}`.trim().toWellFormed();
  return Object.values(value).map(textOf).filter(Boolean).join("; ");
}

const saysNothing = (value: unknown): boolean =>
  typeof value === "object" && value !== null
    ? Object.values(value).every(saysNothing)
    : /^((none|n\/a|null|no objections?)\.?)?$/i.test(textOf(value));

/** A list, also from a single item. Blanks and "none" are no items. */
export function listOf(value: unknown): unknown[] {
  const items = [value].flat().filter((item) => !saysNothing(item));
  if (items.length <= MAX_ITEMS) return items;
  throw new Unreadable(`A list in its json block has more than ${MAX_ITEMS} items.`);
}

export const textsOf = (value: unknown): string[] => listOf(value).map(textOf);

/** One of the given words, in any case and with any separator. */
export function oneOf<Word extends string>(name: string, value: unknown, words: Word[]): Word {
  const given = typeof value === "string" && value.trim().toLowerCase().replace(/[\s_]+/g, "-");
  const word = words.find((word) => word === given);
  if (!word) throw new Unreadable(`\`${name}\` must be exactly one of: ${words.join(", ")}.`);
  return word;
}

/** The phrases that stand for values in templates' json blocks. */
export const placeholdersIn = (templates: string[]): Set<string> =>
  new Set(templates.join().match(/"[^"\n]*"/g)?.filter((quoted) => quoted.includes(" ")));

/** A weak model hands the template back, which would pass for an answer or an objection. */
export function refuseParroting(fields: Fields, placeholders: Set<string>): void {
  const given = JSON.stringify(fields);
  const copied = placeholders.values().find((quoted) => given.includes(quoted));
  if (copied) throw new Unreadable(`It copied ${copied} from the template. Use your own words.`);
}

/** What a member is told when it is asked once more. */
export const askAgain = (reason: string): string => fill(again, { reason });

/** The JSON Schema of a whole reply. Providers' strict modes need every field to be required. */
export function replySchema(shape: z.ZodRawShape): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(z.strictObject({ text: z.string(), ...shape }));
  return schema;
}
