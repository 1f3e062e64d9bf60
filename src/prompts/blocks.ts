// Finds the JSON blocks in a reply, fenced or bare, and parses one without losing any of it.
import { jsonrepair } from "jsonrepair";

/** Thrown while reading a reply, to say what the member must mend. */
export class Unreadable extends Error {}

export interface JsonBlock {
  /** Its place in the reply, fences included. */
  start: number;
  end: number;
  json: string;
}

/** Past these, a reply is a runaway. Repair takes quadratic time, and reading a value recurses. */
const MAX = { depth: 20, repair: 40_000 };

const FENCE = "(?:`{3,9}|~{3,9})";
const BLOCK_START = new RegExp(
  `^[ \\t]{0,12}${FENCE}[ \\t]*(?:json\\w*|(?=\\s{0,20}\\{))|` +
    `(?<!^[ \\t>]{0,12}>[ \\t\`~]{0,12})${FENCE}[ \\t]*json\\w*(?=[ \\t]*\\n)`,
  "gim",
);
const FENCE_LINE = new RegExp(`^[ \\t]{0,12}${FENCE}[ \\t]*(\\w*)`, "gm");
const BLOCK_END = new RegExp(`(?:^[ \\t]{0,12}|(?<=\\}[ \\t]?))${FENCE}[ \\t]*$`, "m");

/** A string, with the colon that makes it a key, or a bracket. */
const TOKEN = /"((?:[^"\\]|\\.)*)(?:"(\s*:)?|\\?$)|[[\]{}]/gs;
const STRING = /"(?:[^"\\]|\\.)*(?:"|\\?$)|(?<!\\)'(?:[^'"\\\n]|\\.)*'/gs;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Undefined if it is not JSON. */
export function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** The length of the list or object that the text begins with. All of it, if that never closes. */
export function bracketedLength(text: string): number {
  let depth = 0;
  for (const { 0: token, 1: string, index } of text.matchAll(TOKEN)) {
    if (string === undefined) depth += "[{".includes(token) ? 1 : -1;
    if (depth === 0) return index + 1;
  }
  return text.length;
}

function* bareBlocks(text: string, from: number, to: number): Generator<JsonBlock> {
  const part = text.slice(from, to);
  let end = 0;
  for (const { index } of part.matchAll(/^\{/gm)) {
    if (index < end) continue;
    end = index + bracketedLength(part.slice(index));
    yield { start: from + index, end: from + end, json: part.slice(index, end) };
  }
}

/** A plain fence before a bare block looks like an opening one, but may end the code above it. */
function openingFences(text: string): RegExpExecArray[] {
  const closing = new Set<number>();
  let open = false;
  for (const { 1: language, index } of text.matchAll(FENCE_LINE)) {
    if (open && !language) closing.add(index);
    open = !!language || !open;
  }
  return [...text.matchAll(BLOCK_START)].filter(({ index }) => !closing.has(index));
}

/** In order. What a blockquote holds is another's words, and no block. */
export function blocksIn(text: string): JsonBlock[] {
  const fences = openingFences(text);
  const blocks = [...bareBlocks(text, 0, fences[0]?.index ?? text.length)];
  for (const [at, fence] of fences.entries()) {
    const inside = fence.index + fence[0].length;
    const next = fences[at + 1]?.index ?? text.length;
    const part = text.slice(inside, next);
    const close = BLOCK_END.exec(part);
    const end = close ? inside + close.index + close[0].length : next;
    blocks.push({ start: fence.index, end, json: part.slice(0, close?.index).trim() });
    for (const bare of bareBlocks(text, end, next)) blocks.push(bare);
  }
  return blocks;
}

/** An object's own quoted keys. Null if it never closes, goes too deep or repeats a key anywhere. */
export function keysOf(json: string): string[] | null {
  const own = new Set<string>();
  const open: Set<string>[] = [];
  for (const [token, string, colon] of json.matchAll(TOKEN)) {
    if (colon) {
      const key = `${parsed(`"${string}"`) ?? string}`.trim().toLowerCase();
      if (open.at(-1)?.has(key)) return null;
      open.at(-1)?.add(key);
    } else if ("[{".includes(token)) open.push(open.length ? new Set() : own);
    else if (string === undefined) open.pop();
    if (open.length > MAX.depth) return null;
  }
  return open.length ? null : [...own];
}

/** Repair drops comments, and with them whatever they say. */
export const hasComment = (json: string): boolean => /\/[/*]/.test(json.replace(STRING, ""));

/**
 * Models copy code without doubling its backslashes, and repair would drop them. Beside `\d`, a
 * `\n` may be a line break or two characters of the code, and only the member knows which.
 */
function withBackslashesKept(string: string): string {
  const escapes = (string.match(/\\(?:u[\da-f]{4}|.)/gis) ?? [])
    .filter((escape) => !/^\\["']/.test(escape));
  // `\b` is valid JSON, but it is a word boundary that is meant, and never a backspace.
  const stray = escapes.filter((escape) => !/^\\(?:[\\/fnrt]|u....)$/.test(escape));
  if (!stray.length) return string;
  if (stray.length === escapes.length) return string.replace(/\\(?!["'])/g, "\\\\");
  if (parsed(string) !== undefined) return string;
  throw new Unreadable("A backslash in its json block is not doubled, as JSON requires.");
}

function repaired(json: string): string {
  try {
    return json.length > MAX.repair || parsed(json) ? json : jsonrepair(json);
  } catch {
    return json;
  }
}

/** Repair must lose nothing: not the end of a block that was cut short, nor one of two votes. */
export function parseBlock(block: string): Record<string, unknown> {
  const json = repaired(block.replace(STRING, withBackslashesKept));
  const value = parsed(json);
  const written = keysOf(block);
  const kept = keysOf(json);
  // Repair would make an empty list of `[...]`.
  const elided = /[[{,]\s*(?:\.\.\.|…)/.test(block.replace(STRING, '""'));
  const whole = block.startsWith("{") && !elided && written && kept &&
    new Set(written).isSubsetOf(new Set(kept));
  if (whole && isObject(value)) return value;
  throw new Unreadable("Its json block is not one valid JSON object, with each field once.");
}
