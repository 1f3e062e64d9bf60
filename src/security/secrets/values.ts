// Tells a value that could be a secret from a placeholder, a word or a piece of code.

/** One pattern, in any case, of several. */
export const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(`(?:${patterns.map(({ source }) => source).join("|")})`, "i");

const TEMPLATE =
  /^[$%<[{(*.~/#@:=&!-]*$|^[<[{(]|^\$[\w{(]+[)}]?$|[$#%][{(]|\{\{|\{\w*\}|<%|^%\w+%?$/;
const FILLER = /example|placeholder|redacted|change[-_]?(me|this|it)|your[-_]|x{5}|\*{3}|\.{3}|…/i;
/** A version, a pattern, a list of validation rules and a form's label. */
const DESCRIPTION =
  /^[\^~>=v]*\d+\.\d+\.[\dx]|^\^.*\$$|^[a-z]+(\|[a-z_]+(:[\w,]+)?)+$|^\p{L}+[:?]$/u;
const TECHNICAL_TERM =
  /base64|md5|\b(sha|utf|aes|rfc|pbkdf|pkcs|oauth|varchar)[_-]?\d+|argon2(id?|d)?|\b2fa|x509/gi;
const STOCK_WORDS = new RegExp(
  "pass(w(or)?d|phrase)?|pwd?|secret|token|key|api|auth|credentials?|test(ing)?|dummy|fake|mock|" +
    "sample|demo|foo|bar|baz|abc(def)?|admin|root|user(name)?|guest|postgres|mysql|redis|default|" +
    "dev|local|my|the|some|new|old|bad|wrong|(in)?valid|none|null|nil|undefined|true|false|string|" +
    "required|optional|hashed|encrypted|plain(text)?|scram|value|here",
  "gi",
);

/** A template, an instruction, or nothing but stock words such as "test_password1". */
export function isPlaceholder(value: string): boolean {
  if (TEMPLATE.test(value) || FILLER.test(value) || new Set(value).size < 4) return true;
  const rest = value.replace(TECHNICAL_TERM, "").replace(STOCK_WORDS, "");
  return DESCRIPTION.test(value) || /^[\s_.-]*\d?$|^0?123(45?6?7?8?9?0?)?$/.test(rest);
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

/** Letters and digits mixed as in a password, and not as in a name such as `user2` or `md5Sum`. */
export const looksChosen = (value: string): boolean =>
  /^(?=.*[a-z]{2})(?=.*\d(\d|[a-z!]))[\w!@#$%^&*+]{7,}$/i.test(value.replace(TECHNICAL_TERM, "")) &&
  !value.includes("_");

/** Safe to replace wherever it stands, as no ordinary text holds it by chance. */
export const isDistinctive = (value: string): boolean =>
  value.length >= 8 && !isWords(value) && !/^[\d.:-]{0,15}$/.test(value);
