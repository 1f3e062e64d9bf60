// A file of questions, as JSON lines or CSV, read as people and spreadsheets save them.
// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { plural } from "../../lib/format.ts";
import { printable, quoted, subjectOf } from "../../lib/text.ts";
import { normalize } from "../../lib/unicode.ts";
import { MAX_TEXT } from "../../rules/core/defaults.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { EvalQuestion } from "../../rules/eval/events.ts";
import { optionNamed } from "../../rules/eval/grading.ts";
import { topicName } from "../../rules/jury/topics.ts";
import { distinct } from "../../rules/jury/wording.ts";

const MAX_QUESTIONS = 10_000;
const MAX_OPTIONS = 26;
/** A juror's position may be no longer. */
const MAX_ANSWER = 500;
const MAX_TOPIC = 40;
const PROBLEMS_SHOWN = 5;
const OPTION_COLUMN = /^(?:(?:option|choice)[ _-]?(?:[a-z]|\d+)|[a-z])$/;

class BadRow extends Error {}

interface Row {
  where: string;
  /** Its fields by name. Throws a `BadRow` if it has none. */
  read(): [name: string, value: unknown][];
}

const tidy = (text: string): string =>
  normalize(printable(text), "NFC").replace(/[\ufeff\u200b]/g, "").replaceAll("\u00a0", " ").trim();
const fieldName = (text: string): string => tidy(text).toLowerCase();

/** A number keeps its spelling, as 1.10 may not be the option 1.1. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(
      text,
      (_, value, context?: { source?: string }) =>
        typeof value === "number" ? context?.source : value,
    );
  } catch {
    return undefined;
  }
}

function fieldsOf(value: unknown): [string, unknown][] {
  if (value === undefined) throw new BadRow("it is not valid JSON");
  if (!value || typeof value !== "object" || Array.isArray(value)) {
    throw new BadRow("it is not an object with a question and an answer");
  }
  return Object.entries(value).map(([name, field]) => [fieldName(name), field]);
}

function jsonRows(text: string): Row[] {
  const whole = parseJson(text);
  if (whole !== undefined) {
    return [whole].flat().map((item, at) => ({
      where: `Item ${at + 1}`,
      read: () => fieldsOf(item),
    }));
  }
  return text.split("\n").map((line) => line.trim()).flatMap((line, at) =>
    /^($|#|\/\/)/.test(line) ? [] : {
      where: `Line ${at + 1}`,
      read: () => fieldsOf(parseJson(line.replace(/,$/, ""))),
    }
  );
}

const isHeader = (cells: string[]): boolean =>
  ["question", "answer"].every((name) => cells.map(fieldName).includes(name));

/** The header may have a title above it. Its separator is the file's. */
function csvRows(text: string): Row[] {
  const lines = text.split("\n");
  for (const [top, line] of lines.slice(0, 100).entries()) {
    for (const delimiter of [",", ";", "\t", "|"]) {
      const [header = []] = Papa.parse<string[]>(line, { delimiter }).data;
      if (isHeader(header)) return rowsUnder(header, lines.slice(top + 1), top + 2, delimiter);
    }
  }
  throw new Refusal(
    "invalid",
    "The file is neither JSON lines nor CSV with a header that names a question and an answer column.",
  );
}

function rowsUnder(header: string[], lines: string[], first: number, delimiter: string): Row[] {
  const rows: Row[] = [];
  let line = first;
  // A space after each separator, as people type it, would hide the quotation mark that follows.
  const spaced = header.slice(1).every((name) => name.startsWith(" "));
  Papa.parse<string[]>(lines.join("\n"), {
    delimiter: spaced ? `${delimiter} ` : delimiter,
    newline: "\n",
    step({ data: cells, errors }) {
      const where = `Line ${line}`;
      line += cells.join("").split("\n").length;
      if (!cells.some(tidy) || isHeader(cells)) return;
      const read = (): [string, unknown][] => {
        if (errors.length) throw new BadRow("a quotation mark is not closed, or not doubled");
        if (cells.slice(header.length).some(tidy)) {
          throw new BadRow(`it has more cells than the header: quote any that holds a separator`);
        }
        return header.map((name, at) => [fieldName(name), cells[at]]);
      };
      rows.push({ where, read });
    },
  });
  return rows;
}

function textIn(value: unknown, name: string, most: number): string {
  if (value && typeof value === "object") throw new BadRow(`${name} is not text`);
  const text = tidy(String(value ?? ""));
  if (text.length > most) throw new BadRow(`${name} is over ${plural(most, "character")}`);
  return text;
}

/** A list, options by letter, or one cell: a JSON or Python list, or parted by lines, | or ;. */
function listed(options: unknown): unknown[] {
  if (options && typeof options === "object") return Object.values(options);
  const cell = textIn(options, "the options", MAX_TEXT);
  const list = /^[[{]/.test(cell) && parseJson(cell);
  if (list) return listed(list);
  if (/^\[['"][^]*['"]\]$/.test(cell)) {
    return [...cell.matchAll(/(['"])((?:\\.|(?!\1)[^\\])*)\1/g)]
      .map(([, , item]) => item.replace(/\\([\\'"])/g, "$1"));
  }
  return cell.split(["\n", "|"].find((mark) => cell.includes(mark)) ?? ";");
}

function questionIn(row: Row): EvalQuestion {
  const all = row.read();
  const field = (name: string) => {
    const found = all.filter(([each]) => each === name);
    if (found.length > 1) throw new BadRow(`it has two fields named ${name}`);
    return found[0]?.[1];
  };
  const question = textIn(field("question"), "the question", MAX_TEXT);
  const given = textIn(field("answer"), "the answer", MAX_ANSWER);
  if (!question || !given) throw new BadRow(`it has no ${question ? "answer" : "question"}`);
  const columns = all.filter(([name]) => OPTION_COLUMN.test(name)).map(([, value]) => value);
  const lettered = listed(field("options") ?? field("choices") ?? (columns[1] ? columns : []))
    .map((option) => textIn(option, "an option", MAX_ANSWER).replace(/\s+/g, " "));
  const exact = [...new Set(lettered.filter(Boolean))];
  const options = distinct(exact);
  if (options.length < exact.length) {
    throw new BadRow("two options differ only in case or punctuation, which a jury counts as one");
  }
  if (options.length === 1 || options.length > MAX_OPTIONS) {
    throw new BadRow(`it needs 2 to ${MAX_OPTIONS} options, parted by |, or none`);
  }
  const answer = options.length ? optionNamed(lettered, given) : given;
  if (!answer) {
    throw new BadRow(`the answer ${quoted(subjectOf(given))} is no option's text or letter`);
  }
  const named = normalize(textIn(field("topic"), "the topic", MAX_TOPIC), "NFKC");
  const topic = topicName(named.replace(/\||\.$/g, " "));
  return { question, options, answer, topic };
}

/** Refuses the whole file if any row is bad, and names the first few. */
export function readQuestions(file: string): EvalQuestion[] {
  const text = file.replace(/\r+\n?/g, "\n").replace(/^\ufeff+/, "").replace(/\p{Cc}$/u, "")
    .replace(/^```\w*\n([^]*\n)```\s*$/, "\n$1");
  const isJson = /^\s*(?:(?:#|\/\/).*\n\s*)*(?:\{|\[\s*[{\]])/.test(text);
  const rows = isJson || !text.trim() ? jsonRows(text) : csvRows(text);
  if (!rows.length) throw new Refusal("invalid", "The file has no questions.");
  if (rows.length > MAX_QUESTIONS) {
    throw new Refusal("too-large", `An eval takes ${plural(MAX_QUESTIONS, "question")} at most.`);
  }
  const problems: string[] = [];
  const questions = rows.flatMap((row) => {
    try {
      return questionIn(row);
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      problems.push(`${row.where}: ${error.message}.`);
      return [];
    }
  });
  if (!problems.length) return questions;
  const more = problems.length - PROBLEMS_SHOWN;
  const shown = [...problems.slice(0, PROBLEMS_SHOWN), ...more > 0 ? [`And ${more} more.`] : []];
  throw new Refusal("invalid", `${shown.join(" ")} Nothing was spent.`);
}
