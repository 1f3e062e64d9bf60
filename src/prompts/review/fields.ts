// From a reply's fields to findings, rulings and withdrawals.
import * as z from "zod";
import { subjectOf } from "../../lib/text.ts";
import { type Lookup, Severity } from "../../rules/core/workspace.ts";
import type { StepName } from "../../rules/meeting/events.ts";
import {
  type CodeQuote,
  type LedgerFields,
  type Proof,
  type RaisedFinding,
  type Ruling,
  RulingKind,
} from "../../rules/review/events.ts";
import { isObject } from "../blocks.ts";
import { restore } from "../markup.ts";
import { commandsCitedIn } from "../meeting/cited_commands.ts";
import { type Fields, fieldsOf, listOf, oneOf, textOf, textsOf, Unreadable } from "../reply.ts";

/** Stands until the engine has looked the quote up. */
const NOT_LOOKED_UP: Lookup = { evidence: "not-found", line: null };

/** `E3`, `#3` and `3` all name e3. */
export function namedId(prefix: string, value: unknown): string {
  const given = textOf(value).toLowerCase();
  const number = new RegExp(`^(?:entry |finding |#)?${prefix}?(\\d+)$`).exec(given)?.[1];
  return number ? prefix + number : given;
}

export function quotedPlace({ line, quote }: Fields): Omit<CodeQuote, "file"> {
  const number = Number(/\d+/.exec(textOf(line))?.[0]);
  const known = Number.isSafeInteger(number) && number > 0;
  return { line: known ? number : null, quote: restore(textOf(quote)), found: NOT_LOOKED_UP };
}

const codeQuoteOf = (fields: Fields): CodeQuote => ({
  file: textOf(fields.file ?? fields.path),
  ...quotedPlace(fields),
});

function readProof(value: unknown): Proof | null {
  const fields = fieldsOf(value);
  const command = textOf(fields.command);
  const files = listOf(fields.files).map((item) => fieldsOf(item)).map(({ path, content }) => ({
    path: textOf(path),
    // A file's white space is part of it.
    content: restore(typeof content === "string" ? content.toWellFormed() : textOf(content)),
  }));
  return command ? { files, command } : null;
}

export function readFinding(item: unknown, step: StepName): RaisedFinding {
  const fields = fieldsOf(item, "title");
  const [why, fix] = [fields.why, fields.fix].map(textOf);
  const proof = readProof(fields.proof);
  // Its indentation is part of it.
  const replacement = typeof fields.replacement === "string" &&
    restore(fields.replacement.toWellFormed()).trimEnd();
  return {
    // A searcher's own numbering is not the ledger's.
    ...step !== "opening" && textOf(fields.id) && { id: namedId("f", fields.id) },
    title: textOf(fields.title) || subjectOf(why) || "Untitled",
    severity: oneOf("severity", fields.severity, Severity.options),
    ...codeQuoteOf(fields),
    ...why && { why },
    ...fix && { fix },
    ...replacement && { replacement },
    ...proof && { proof },
  };
}

const wordAmong = <Word extends string>(value: unknown, words: Word[]): Word | null =>
  words.find((word) => [word, `${word}d`, `${word}ed`].includes(textOf(value).toLowerCase())) ??
    null;

function readRuling(item: unknown): Ruling[] {
  const fields = fieldsOf(item);
  // A fault that has been fixed cannot happen.
  const ruling = wordAmong(fields.ruling, ["fix"])
    ? "refute"
    : wordAmong(fields.ruling, RulingKind.options);
  if (!ruling) return [];
  const commands = commandsCitedIn(fields);
  return [{
    finding: namedId("f", fields.finding ?? fields.id),
    ruling,
    of: ruling === "duplicate" ? namedId("f", fields.of) : null,
    severity: wordAmong(fields.severity, Severity.options),
    reason: [fields.reason, ...listOf(fields.evidence).filter((each) => !isObject(each))]
      .map(textOf).filter(Boolean).join(" "),
    evidence: listOf(fields.evidence).filter(isObject).map((each) => codeQuoteOf(fieldsOf(each)))
      .filter(({ quote }) => quote),
    ...commands.length && { commands },
  }];
}

/** A ruling that is unclear, or at odds with another, is left out, and so is asked for again. */
function readRulings(value: unknown): Ruling[] {
  const byFinding = Map.groupBy(listOf(value).flatMap(readRuling), ({ finding }) => finding);
  return [...byFinding.values()].flatMap((given) => {
    const duplicate = given.find(({ ruling }) => ruling === "duplicate");
    const meanings = new Set(
      given.map(({ ruling }) => ruling === "duplicate" ? "confirm" : ruling),
    );
    return meanings.size === 1 ? [duplicate ?? given[0]] : [];
  });
}

const readWithdrawals = (value: unknown): string[] =>
  listOf(value).map((item) => fieldsOf(item, "id"))
    .flatMap(({ id, finding }) => textOf(id ?? finding).split(/[,;]/)).map((id) =>
      namedId("f", id)
    );

export function reviewFieldsOf(step: StepName, fields: Fields): LedgerFields {
  if (step === "ballot") return { rulings: readRulings(fields.rulings) };
  if (step !== "floor" && !Array.isArray(fields.findings)) {
    throw new Unreadable("A review needs a `findings` list, even if it is empty.");
  }
  return {
    findings: listOf(fields.findings).map((item) => readFinding(item, step)),
    unexamined: textsOf(fields.unexamined),
    ...step === "floor" && { rulings: readRulings(fields.rulings) },
    ...step !== "opening" && { withdraws: readWithdrawals(fields.withdraws) },
  };
}

/** For a second asking. Strict modes require every field, so an empty one stands for none. */
export function reviewShape(step: StepName): z.ZodRawShape {
  const text = z.string();
  const texts = z.array(text);
  const list = (shape: z.ZodRawShape) => z.array(z.strictObject(shape));
  const place = { file: text, line: z.number(), quote: text };
  const proof = z.strictObject({ files: list({ path: text, content: text }), command: text });
  const remedy = { fix: text, replacement: text };
  const finding = { title: text, severity: Severity, ...place, why: text, ...remedy, proof };
  const findings = list({ id: text, ...finding });
  const rulings = list({
    finding: text,
    ruling: RulingKind,
    of: text,
    severity: Severity,
    reason: text,
    evidence: list(place),
  });
  return {
    opening: { findings: list(finding), unexamined: texts },
    floor: { rulings, withdraws: texts, findings, resolves: texts },
    draft: { findings, withdraws: texts, unexamined: texts, resolves: texts },
    ballot: { rulings },
  }[step];
}
