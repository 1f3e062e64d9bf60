// Splits a reply into its prose and its JSON block. Generous about form; it never guesses content.
import { jsonrepair } from "jsonrepair";
import * as z from "zod";
import again from "../../data/prompts/again.md" with { type: "text" };
import { fill } from "./markup.ts";

/** Keys are in lower case. */
export type Fields = Record<string, unknown>;

export type Reading<Move> =
  | { prose: string; move: Move; problem?: undefined }
  | { prose: string; move?: undefined; problem: string };

/** Thrown by a reader of fields, to say what the member must mend. */
export class Unreadable extends Error {}

/** Past these, a reply is a runaway. Repair takes quadratic time, and reading a value recurses. */
const MAX = { items: 500, depth: 20, repair: 40_000 };

const FENCE = "(?:`{3,9}|~{3,9})";
const BLOCK_START = new RegExp(
  `^[ \\t]{0,12}${FENCE}[ \\t]*(?:json\\w*|(?=\\s{0,20}\\{))|${FENCE}[ \\t]*json\\w*(?=[ \\t]*\\n)`,
  "gim",
);
const BLOCK_END = new RegExp(`(?:^[ \\t]{0,12}|(?<=\\}[ \\t]?))${FENCE}[ \\t]*$`, "m");

/** Reasoning counts only where it leads the reply. A tag quoted further on is part of the answer. */
export function withoutReasoning(reply: string): string {
  const text = reply.replace(/\r\n?/g, "\n").trim();
  const answer = text.replace(/<think(?:ing)?>[^]*?(?:<\/think(?:ing)?>\s*|$)/giy, "");
  if (answer !== text) return answer;
  // Some chat templates open the tag themselves, so that only its end is in the reply.
  const end = /<\/think>[ \t]*(\n|$)/i.exec(text);
  const before = end ? text.slice(0, end.index) : "";
  const quoted = /<think>/i.test(before) || before.split("```").length % 2 === 0;
  return end && !quoted ? text.slice(end.index + end[0].length).trim() : text;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

/** The last block counts, fenced or bare. If it is broken, an earlier one never stands in. */
function split(text: string): { before: string; block: string; after: string } {
  if (isObject(parsed(text))) return { before: "", block: text, after: "" };
  const start = [...text.matchAll(BLOCK_START)].at(-1);
  const inside = start ? start.index + start[0].length : 0;
  const end = start && BLOCK_END.exec(text.slice(inside));
  const after = end ? inside + end.index + end[0].length : start ? text.length : 0;
  const bare = `\n${text}`.lastIndexOf("\n{");
  if (bare >= after) return { before: text.slice(0, bare), block: text.slice(bare), after: "" };
  if (!start) throw new Unreadable("It did not end with a fenced json block.");
  return {
    before: text.slice(0, start.index),
    block: text.slice(inside, end ? inside + end.index : undefined).trim(),
    after: text.slice(after),
  };
}

/** The object's own quoted keys, or null if its brackets never close or go too deep. */
function keysOf(block: string): string[] | null {
  const keys: string[] = [];
  let depth = 0;
  for (const [token, text, colon] of block.matchAll(/"((?:[^"\\]|\\.)*)(?:"(\s*:)?|$)|[[\]{}]/gs)) {
    if (text === undefined) depth += "[{".includes(token) ? 1 : -1;
    else if (colon && depth === 1) keys.push(text.trim().toLowerCase());
    if (depth > MAX.depth) return null;
  }
  return depth > 0 ? null : keys;
}

function repaired(block: string): string {
  try {
    return block.length > MAX.repair || parsed(block) ? block : jsonrepair(block);
  } catch {
    return block;
  }
}

/** Repair must lose nothing: not the end of a block that was cut short, nor one of two votes. */
function parse(block: string): Fields {
  const json = repaired(block);
  const value = parsed(json);
  const fields = isObject(value) && fieldsOf(value);
  const whole = fields && keysOf(block)?.every((key) => key in fields) &&
    keysOf(json)?.length === Object.keys(fields).length;
  if (whole) return fields;
  throw new Unreadable("Its json block is not one valid JSON object, with each field once.");
}

/** A block that was only an example, or was then taken back, must not pass for the answer. */
function refuseSecondThoughts(after: string, fields: Fields): void {
  for (const [, key] of after.matchAll(/["'](\w+)["']\s*:/g)) {
    if (Object.hasOwn(fields, key.toLowerCase())) {
      throw new Unreadable(`It gave \`${key}\` again after its json block.`);
    }
  }
}

export function readReply<Move>(
  reply: string,
  read: (fields: Fields, prose: string) => Move,
): Reading<Move> {
  const text = withoutReasoning(reply).toWellFormed();
  if (!text) return { prose: "", problem: "It was empty." };
  try {
    const { before, block, after } = split(text);
    const fields = parse(block);
    refuseSecondThoughts(after, fields);
    const around = `${before.trim()}\n\n${after.trim()}`.trim();
    const within = textOf(fields.text);
    const prose = around.includes(within) ? around : `${around}\n\n${within}`.trim();
    return { prose, move: read(fields, prose) };
  } catch (error) {
    if (error instanceof Unreadable) return { prose: text, problem: error.message };
    throw error;
  }
}

const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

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
  if (items.length <= MAX.items) return items;
  throw new Unreadable(`A list in its json block has more than ${MAX.items} items.`);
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
  new Set(templates.join().match(/"[^"\n]*"/g)!.filter((quoted) => quoted.includes(" ")));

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
