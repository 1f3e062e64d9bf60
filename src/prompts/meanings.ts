// Refuses a reply that says two things. It looks at structure alone, so it holds in any language.
import { bracketedLength, hasComment, isObject, keysOf, parsed, Unreadable } from "./blocks.ts";

/** A field that decides something, such as `vote`. */
export interface Deciding {
  /** Equal for values that say the same. Undefined for a value that belongs to some other data. */
  meaning(value: unknown): string | undefined;
  /** The values that it can have, if they are few. A line `Vote: object` then counts as giving it. */
  words?: string[];
}

/** Fields that hold others' words. */
const QUOTING = ["quote", "claim"];

const QUOTE = `["'“”‘’]`;
const SHORT_VALUE = /^(?:"(?:[^"\\\n]|\\.)*"|['“‘][^'”’\n]*['”’]|[\p{L}\p{N}_.-]+)/u;

/** Stands for a value that was cut off or is malformed, and so may mean anything. */
const BROKEN = Symbol();

function valueAtStart(text: string): { value: unknown; length: number } {
  if (/^[[{]/.test(text)) {
    const json = text.slice(0, bracketedLength(text));
    const value = keysOf(json) ? parsed(json) : undefined;
    return { value: value ?? (text.startsWith("{") ? {} : BROKEN), length: json.length };
  }
  const [token] = SHORT_VALUE.exec(text) ?? [""];
  const unquoted = token.replace(new RegExp(`^${QUOTE}|${QUOTE}$`, "g"), "");
  return { value: token ? parsed(token) ?? unquoted : BROKEN, length: token.length };
}

/** The values that follow `"name":`, in a block of any style, whole or not, or inline. */
export function* valuesAfterKey(name: string, text: string): Generator<unknown> {
  const quoted = `${QUOTE} ?${name} ?${QUOTE}\\s{0,20}:\\s*`;
  const unquoted = `[{,]\\s{0,40}${name} ?: ?(?=${QUOTE}|\\[)`;
  let end = 0;
  for (const key of text.matchAll(new RegExp(`${quoted}|${unquoted}`, "gi"))) {
    if (key.index < end) continue;
    const start = key.index + key[0].length;
    const { value, length } = valueAtStart(text.slice(start));
    end = start + length;
    yield value;
  }
}

const CLAUSE_END = /[—–(;:]|[.!] | - /;

/** The field's own words where they stand as in YAML, TOML, XML or a heading. */
function* labelledWords(name: string, words: string[], text: string): Generator<string> {
  const line = new RegExp(
    `(?:^[-*#_ <]{0,9}|[{,] ?)${name}[*_ ]{0,4}[:=>]([^\\n<,}]{1,200})`,
    "gim",
  );
  const plain = (value: string) => value.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join(" ");
  for (const [, value] of text.matchAll(line)) {
    const namedBy = (part: string) => words.filter((word) => plain(word) === plain(part));
    const whole = namedBy(value);
    const named = whole.length ? whole : namedBy(value.split(CLAUSE_END)[0]);
    if (named.length === 1) yield named[0];
  }
}

function* valuesOf(name: string, field: Deciding, part: unknown): Generator<unknown> {
  if (typeof part === "string") {
    const text = part.replace(/^[ \t>]+/gm, "").replaceAll('\\"' + name + '\\"', `"${name}"`);
    yield* valuesAfterKey(name, text);
    if (field.words) yield* labelledWords(name, field.words, text);
  } else if (typeof part === "object" && part !== null) {
    for (const [given, value] of Object.entries(part)) {
      const key = given.trim().toLowerCase();
      if (key === name) yield value;
      else if (!QUOTING.includes(key)) yield* valuesOf(name, field, value);
    }
  }
}

/** An example, or a block that was then taken back, must not pass for the answer, nor erase it. */
export function refuseSecondMeanings(
  fields: Record<string, unknown>,
  rivals: unknown[],
  deciding: Record<string, Deciding>,
): void {
  for (const [name, field] of Object.entries(deciding)) {
    const counted = field.meaning(fields[name]);
    for (const value of valuesOf(name, field, rivals)) {
      if (value === BROKEN || (field.meaning(value) ?? counted) !== counted) {
        throw new Unreadable(
          `It gave \`${name}\` twice, with two meanings. Give it once, and show no example of it.`,
        );
      }
    }
  }
}

const WORDS = /[\p{L}\p{So}]/u;

function hasWords(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasWords);
  if (isObject(value)) return Object.entries(value).some(hasWords);
  // In `"blocking": true`, the key says it.
  return value === true || typeof value === "string" && WORDS.test(value);
}

/** Words that Moot does not read could take an approval back, or put a condition on it. */
export function refuseUnreadWords(
  fields: Record<string, unknown>,
  json: string,
  known: string[],
): void {
  const unread = Object.keys(fields).find((key) =>
    !known.includes(key) && (hasWords(fields[key]) || /\S\s+\S+\s+\S/.test(key.slice(0, 200)))
  );
  if (unread === undefined && !hasComment(json)) return;
  const place = unread === undefined
    ? "a comment"
    : `the unknown field ${JSON.stringify(unread.slice(0, 40))}`;
  throw new Unreadable(
    `It approved, with words in ${place}. Put a reservation in \`objections\` and object, or ` +
      "leave it out.",
  );
}

/** Anything but a stray fence or rule could take an approval back, or close a quotation of one. */
export function refuseWordsAfter(after: string): void {
  if (/[^\s`~*_.-]/.test(after)) {
    throw new Unreadable("It approved, and then went on. Put the json block last.");
  }
}
