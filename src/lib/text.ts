// Makes text from models, providers, files and the owner safe to show. What is stored never changes.
import ansiRegex from "ansi-regex";

const ESCAPE_CODE = ansiRegex();
/** What some reader takes for the end of a line. */
const LINE_END = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/u;
/** Bidirectional marks stay: right-to-left text needs them, and they override nothing. */
const CONTROL = /[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069]/gu;

/** Hides no visible character, so it suits code too. */
export const withoutControls = (text: string): string => text.replace(CONTROL, "");

/** The text without escape codes and controls, apart from tabs and plain line ends. */
export function printable(text: string): string {
  if (text.search(CONTROL) < 0) return text;
  // A line at a time, so that an escape code left open cannot swallow the lines after it.
  return text.split(LINE_END)
    .map((line) => withoutControls(line.replace(ESCAPE_CODE, "")))
    .join("\n");
}

/** A copy of a JSON value in which every string is printable. */
export function printableValue<Value>(value: Value): Value {
  const clean = (_: string, field: unknown) => typeof field === "string" ? printable(field) : field;
  return JSON.parse(JSON.stringify(value, clean));
}

/** JSON that holds no control, and parses to exactly the value. JSON.stringify escapes only C0. */
export function escapedJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent)
    .replace(CONTROL, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, " ").trim();

/** Someone's words within a line of Moot's. They can neither end the line nor close the quotation. */
export const quoted = (text: string): string => `“${oneLine(text).replace(/[“”]/g, '"')}”`;

/** For a path or an id, which needs the marks only if it could be read as more than one word. */
export const quotedUnlessPlain = (name: string): string =>
  /^[\p{L}\p{N}_./@+-]+$/u.test(name) ? name : quoted(name);

/** Both ends of a text that is longer than `most`. */
export function withoutMiddle(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most / 2)} […] ${text.slice(-most / 2)}`.toWellFormed();
}

const SUBJECT_LENGTH = 120;

/** The start of a question, on one line. */
export function subjectOf(question: string): string {
  const letters = [...oneLine(question.slice(0, 10 * SUBJECT_LENGTH))];
  return letters.slice(0, SUBJECT_LENGTH).join("") + (letters.length > SUBJECT_LENGTH ? "…" : "");
}

/** A name as it is typed in a shell, for a command that the owner may paste. */
export function shellWord(name: string): string {
  return /^[\w./:@+-]+$/.test(name) ? name : shellQuote(name);
}

export const shellQuote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
