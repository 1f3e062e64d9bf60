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

const FENCE = "(?:`{3,9}|~{3,9})";
const BLOCK_START = new RegExp(
  `^[ \\t]{0,12}${FENCE}[ \\t]*(?:json\\w*|(?=\\s{0,20}\\{))|${FENCE}[ \\t]*json\\w*(?=[ \\t]*\\n)`,
  "gim",
);
const BLOCK_END = new RegExp(`(?:^[ \\t]{0,12}|(?<=\\}[ \\t]?))${FENCE}[ \\t]*$`, "m");

/** Reasoning counts only where it leads the reply. A tag quoted further on is part of the answer. */
export function withoutReasoning(reply: string): string {
  const text = reply.replace(/\r\n?/g, "\n").trim();
  if (/^<think(ing)?>/i.test(text)) return text.replace(/^[^]*?(<\/think(ing)?>|$)/i, "").trim();
  // Some chat templates open the tag themselves, so that only its end is in the reply.
  const end = /<\/think>[ \t]*(\n|$)/i.exec(text);
  const before = end ? text.slice(0, end.index) : "";
  const quoted = /<think>/i.test(before) || before.split("```").length % 2 === 0;
  return end && !quoted ? text.slice(end.index + end[0].length).trim() : text;
}

function split(text: string): { prose: string; block: string | null } {
  // A whole reply in JSON may hold fences in its strings, but never at the start of a line.
  const start = [...text.matchAll(BLOCK_START)].at(-1);
  if (!start) {
    const bare = text.endsWith("}") ? ("\n" + text).lastIndexOf("\n{") : -1;
    return bare < 0
      ? { prose: text, block: null }
      : { prose: text.slice(0, bare).trim(), block: text.slice(bare) };
  }
  const rest = text.slice(start.index + start[0].length);
  const end = BLOCK_END.exec(rest);
  const after = end ? rest.slice(end.index + end[0].length).trim() : "";
  return {
    prose: `${text.slice(0, start.index).trim()}\n\n${after}`.trim(),
    block: rest.slice(0, end?.index).trim(),
  };
}

function parse(block: string | null): Fields {
  if (block === null) throw new Unreadable("It did not end with a fenced json block.");
  const broken = new Unreadable("Its json block is not a valid JSON object.");
  // Repair would close a block that was cut short, and with it lose whatever was to follow.
  if (!block.endsWith("}")) throw broken;
  try {
    const value = JSON.parse(jsonrepair(block));
    if (isObject(value)) return fieldsOf(value);
  } catch {
    // Reported below.
  }
  throw broken;
}

export function readReply<Move>(
  reply: string,
  read: (fields: Fields, prose: string) => Move,
): Reading<Move> {
  const text = withoutReasoning(reply).toWellFormed();
  if (!text) return { prose: "", problem: "It was empty." };
  let prose = text;
  try {
    const parts = split(text);
    const fields = parse(parts.block);
    prose = parts.prose || textOf(fields.text);
    return { prose, move: read(fields, prose) };
  } catch (error) {
    if (error instanceof Unreadable) return { prose: prose || text, problem: error.message };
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

/** A list, also from a single item. Blanks and "none" are no items. */
export function listOf(value: unknown): unknown[] {
  return [value].flat().filter((item) => !/^(none\.?|n\/a|null|)$/i.test(textOf(item)));
}

export const textsOf = (value: unknown): string[] => listOf(value).map(textOf);

/** One of the given words, in any case and with any separator. */
export function oneOf<Word extends string>(name: string, value: unknown, words: Word[]): Word {
  const given = typeof value === "string" && value.trim().toLowerCase().replace(/[\s_]+/g, "-");
  const word = words.find((word) => word === given);
  if (!word) throw new Unreadable(`\`${name}\` must be exactly one of: ${words.join(", ")}.`);
  return word;
}

/** What a member is told when it is asked once more. */
export const askAgain = (reason: string): string => fill(again, { reason });

/** The JSON Schema of a whole reply. Providers' strict modes need every field to be required. */
export function replySchema(shape: z.ZodRawShape): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(z.strictObject({ text: z.string(), ...shape }));
  return schema;
}
