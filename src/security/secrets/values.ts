// Tells a value that could be a secret from a placeholder, a word or a piece of code.

const TEMPLATE =
  /^[$%<[{(*.~/#@:=&!-]*$|^[<[{(]|^\$[\w{(]+[)}]?$|[$#%][{(]|\{\{|\{\w*\}|<%|^%\w+%?$/;
const FILLER = /example|placeholder|redacted|change[-_]?(me|this|it)|your[-_]|x{5}|\*{3}|\.{3}|…/i;
const STOCK_WORDS = new RegExp(
  "pass(w(or)?d|phrase)?|pwd?|secret|token|key|api|auth|credentials?|test(ing)?|dummy|fake|mock|" +
    "sample|demo|foo|bar|baz|abc(def)?|admin|root|user(name)?|guest|postgres|mysql|redis|default|" +
    "dev|local|my|the|some|new|old|bad|wrong|(in)?valid|none|null|nil|undefined|true|false|string|" +
    "required|optional|hashed|value|here",
  "gi",
);

/** A template, an instruction, or nothing but stock words such as "test_password1". */
export function isPlaceholder(value: string): boolean {
  if (TEMPLATE.test(value) || FILLER.test(value) || new Set(value).size < 4) return true;
  return /^[\s_.-]*\d?$|^0?123(45?6?7?8?9?0?)?$/.test(value.replace(STOCK_WORDS, ""));
}

/** Letters, perhaps joined as in a name: "not-needed", "settings.dbHost". */
export const isWords = (value: string): boolean =>
  /^[\p{L}_. /-]+$/u.test(value) && !looksRandom(value);

/** Changes between digits and letters, or between cases, more often than any name does. */
export function looksRandom(value: string): boolean {
  if (value.length < 12) return false;
  const sample = value.slice(0, 200);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const digitChanges = count(/\d(?=[a-z])|[a-z](?=\d)/gi);
  const caseChanges = count(/[a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z])/g);
  return digitChanges >= 4 && digitChanges * 10 >= sample.length ||
    (digitChanges + caseChanges) * 4 > sample.length;
}

/** Safe to replace wherever it stands, as no ordinary text holds it by chance. */
export const isDistinctive = (value: string): boolean =>
  value.length >= 8 && !isWords(value) && !/^[\d.:-]{0,15}$/.test(value);
