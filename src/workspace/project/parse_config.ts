// From the text of .moot.yaml to what it says, and the first mistake in it.
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
} from "yaml";
import type * as z from "zod";
import { oneLine, quoted } from "../../lib/text.ts";
import { ConfigKeys } from "./config_schema.ts";

export interface ParsedConfig {
  /** After a mistake, the keys that could still be read. */
  keys: ConfigKeys;
  /** "line 3: …" */
  mistake?: string;
}

interface Mistake {
  offset: number;
  message: string;
}

const KEYS = ConfigKeys.keyof().options;
const LISTS = ["skip", "exclude", "checks"];
const MOST_ALIASES = 50;
const NEEDS_QUOTES = "put a value that starts with * or ! in quotes";
const SYNTAX: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "indent with spaces, as YAML allows no tabs.",
  DUPLICATE_KEY: "this key is given twice.",
  MULTIPLE_DOCS: "a second document starts here. Remove the “---”.",
  TAG_RESOLVE_FAILED: `${NEEDS_QUOTES}. A pattern cannot make an exception with “!”.`,
  BAD_ALIAS: `${NEEDS_QUOTES}.`,
  BLOCK_AS_IMPLICIT_KEY: "check the indentation, and put a value that holds “: ” in quotes.",
};

const offsetOf = (node: unknown): number => isNode(node) && node.range?.[0] || 0;

function syntaxMistakes(document: Document): Mistake[] {
  const mistakes = [...document.errors, ...document.warnings].map(({ code, pos, message }) => (
    { offset: pos[0], message: SYNTAX[code] ?? `${oneLine(message).slice(0, 200)}.` }
  ));
  let aliases = 0;
  visit(document, {
    Alias(_, alias) {
      const message = ++aliases > MOST_ALIASES
        ? `the file may have at most ${MOST_ALIASES} aliases.`
        : !alias.resolve(document) && `${NEEDS_QUOTES}.`;
      if (!message) return;
      mistakes.push({ offset: offsetOf(alias), message });
      return visit.BREAK;
    },
  });
  return mistakes;
}

/** The nearest node to what a path in the parsed value names. A map may have stood for a list. */
function offsetAt(node: unknown, [step, ...rest]: PropertyKey[]): number {
  if (isSeq(node) && typeof step === "number") {
    const items = node.items.filter((item) => !isScalar(item) || item.value !== null);
    return offsetAt(items[step], rest) || offsetOf(node);
  }
  if (!isMap(node) || step === undefined) return offsetOf(node);
  const named = (name: unknown) => node.items.find(({ key }) => `${key}` === name);
  const pair = typeof step === "number" ? named(rest[0]) ?? node.items[step] : named(step);
  return offsetOf(pair?.key) || offsetOf(node);
}

function valueMistake(key: string, node: unknown, issue: z.core.$ZodIssue): Mistake {
  if (issue.code === "unrecognized_keys") {
    const [unknown] = issue.keys;
    const message = `${key} has no field ${quoted(unknown.slice(0, 80))}. They ${issue.message}`;
    return { offset: offsetAt(node, [...issue.path, unknown]), message };
  }
  const field = issue.path.findLast((step) => typeof step === "string");
  const message = `${field ? `in ${key}, ${field}` : key} ${issue.message}`;
  return { offset: offsetAt(node, issue.path), message };
}

/** YAML joins the lines of an item that lacks its dash, which would make two patterns one. */
function runTogether(key: string, node: unknown, text: string): Mistake[] {
  const items = !LISTS.includes(key) ? [] : isSeq(node) ? node.items : [node];
  return items.filter(isScalar).filter(({ type, range, value }) =>
    type === "PLAIN" && range &&
    (/\n|^-/.test(text.slice(range[0], range[1])) ||
      key !== "checks" && !isSeq(node) && `${value}`.includes(" "))
  ).map((item) => ({
    offset: offsetOf(item),
    message: `each item of ${key} needs a line of its own that starts with “- ”, indented alike.`,
  }));
}

function readKeys(document: Document, text: string, mistakes: Mistake[]): ConfigKeys {
  const { contents } = document;
  if (!contents || isScalar(contents) && contents.value === null) return {};
  if (!isMap(contents)) {
    const message = "the file must hold keys and values, as in `failOn: high`.";
    mistakes.push({ offset: offsetOf(contents), message });
    return {};
  }
  const keys: ConfigKeys = {};
  for (const { key: name, value: node } of contents.items) {
    const key = KEYS.find((known) => known === `${name}`);
    if (!key) {
      const unknown = quoted(`${name}`.slice(0, 80));
      const message = `there is no key ${unknown}. The keys are ${KEYS.join(", ")}.`;
      mistakes.push({ offset: offsetOf(name), message });
      continue;
    }
    let value: unknown;
    try {
      value = isNode(node) ? node.toJS(document) : null;
    } catch {
      mistakes.push({ offset: offsetOf(node), message: `${key} has too many aliases.` });
      continue;
    }
    if (value === null || value === "") continue;
    mistakes.push(...runTogether(key, node, text));
    const { data, error } = ConfigKeys.shape[key].safeParse(value);
    if (!error) Object.assign(keys, { [key]: data });
    else {
      const { issues } = error;
      const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
      mistakes.push(valueMistake(key, node, issue));
    }
  }
  return keys;
}

export function parseConfig(saved: string): ParsedConfig {
  // Text copied from a web page has no-break spaces, which YAML takes for letters.
  const text = saved.replaceAll("\u00a0", " ");
  const lineCounter = new LineCounter();
  // Every value is text, so that a council called 2024 or a quote of `0x10` stays as it was typed.
  const document = parseDocument(text, {
    schema: "failsafe",
    customTags: ["null"],
    prettyErrors: false,
    logLevel: "error",
    lineCounter,
  });
  const mistakes = syntaxMistakes(document).sort((a, b) => a.offset - b.offset);
  const keys = readKeys(document, text, mistakes);
  const [first] = mistakes;
  if (!first) return { keys };
  const { line } = lineCounter.linePos(Math.min(first.offset, text.trimEnd().length));
  return { keys, mistake: `line ${line}: ${first.message}` };
}
