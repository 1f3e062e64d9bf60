// Secrets with no shape of their own, known by what stands before them: a name, an address, a header.
import type { SecretSpan } from "./span.ts";
import { isPlaceholder, isWords, looksRandom } from "./values.ts";

const anyOf = (...patterns: RegExp[]): string =>
  `(?:${patterns.map(({ source }) => source).join("|")})`;

const NAME_END = anyOf(/pass(?:w(?:or)?d|phrase)?|pwd?|secret|token|key|credentials?|auth/) +
  /(?:[_-]?(?:base|value|prod|production|live|staging|\d))?/.source;
const BINDING = anyOf(
  /: ?&?[a-z]{3,9} = /, // password: str = "…"
  /(?:\\?["'])?\]?[ \t]{0,40}(?::=|=>|\?=|:-|=(?!=)|:(?!:))[ \t]{0,40}/,
  /["'], ?(?=["'])/, // getenv("DB_PASSWORD", "…")
  /["']?\r?\n[+ \t-]{1,40}value: /, // Kubernetes
  /["'] value=/,
  />(?=[^<\s]{1,200}<\/)/,
);
const ASSIGNMENT = new RegExp(`${NAME_END}(?<binding>${BINDING})`, "gi");
const VALUE =
  /[bru]?\\?(["'`])(?<quoted>[^"'`\\\r\n]{1,2000})\\?\1|(?<bare>(?:(?!&\w{1,30}=)[^\s"'`\\<;,]){1,2000})/dy;

const PASSWORD_NAME = /(?:pass(?:w(?:or)?d|phrase)|(?:^|_)pass|_pwd?|^pwd)(?:_|\d?$)/;
const KEY_NAME = new RegExp(
  "(?:secret|token|credentials?|auth|(?:api|access|secret|private|signing|encryption|master|account|" +
    "auth|client|licen[sc]e|app|service|admin|subscription)_?key)(?:_|\\d?$)",
);
const NO_SECRET = /public|publishable|(?:page|next|csrf|authenticity|site|cache)_?(?:token|key)/;
/** A call or a subscript, a member, a symbol or a reference, and a name that closes a list. */
const CODE = new RegExp(
  anyOf(
    /^[\w.$@:&*?!-]*[([{]/,
    /^[a-z_$@][\w$]*(?:(?:\??\.|::|->)[a-z_]\w*)+[)\]}!?]*$/,
    /^[:@*&]\w+\W*$/,
    /^[a-z_.]+\d?[)\]}|]/,
  ),
  "i",
);

const ADDRESS_OR_PATH = /^(\w+:\/\/|\.{0,2}\/[a-z]+\/)/;

const IN_ADDRESS =
  /:\/\/(?<user>[^\s:/@"'<>]{0,100}):(?<secret>[^\s/"'<>`\\]{3,200})@(?=[\w[$-])/dg;
const IN_HEADER = /\b(?:Bearer|Basic|Token) (?<secret>[\w+/.~-]{16,4000}={0,2})/dg;
const IN_COMMAND = new RegExp(
  anyOf(/--password /, /IDENTIFIED BY '/, /(?:WITH|ENCRYPTED) PASSWORD '/, /requirepass /) +
    /["']?(?<secret>[^\s"'`\\]{6,200})/.source,
  "dg",
);

interface Assignment {
  name: string;
  binding: string;
  value: string;
  quoted: boolean;
  /** The two characters after the value. */
  after: string;
}

/** Whether a value that is not quoted is an expression, or a variable's name. */
function isCode({ binding, value, quoted, after }: Assignment): boolean {
  if (quoted) return false;
  if (binding === " :") return true; // A Ruby symbol.
  const inStatement = / =/.test(binding) || after.startsWith(",") || /^\w+[)\]}]+$/.test(value);
  return CODE.test(value) || inStatement && /^[\w$]+\W*$/.test(value) && !looksRandom(value);
}

/** Whether mere words are a chosen password, and not a label, a type or a field's name. */
function isChosen({ name, value, quoted, after }: Assignment): boolean {
  if (!quoted && !/^($|\s*[\r\n#]|\\n|["'])/.test(after)) return false;
  if (/[_ .-]|[a-z][A-Z]/.test(value) && /passw|token|key|secret/i.test(value)) return false;
  if (name !== name.toUpperCase()) return /^[a-z]{8,}$/.test(value);
  return /^[a-z]/.test(value) || !value.includes(" ") && /[a-z]/.test(value);
}

function kindOf(assignment: Assignment): string | null {
  const { name, binding, value } = assignment;
  if (value.length < 5) return null;
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").replace(/[.-]/g, "_").toLowerCase();
  const variable = name === name.toUpperCase();
  const password = PASSWORD_NAME.test(words);
  const key = KEY_NAME.test(words) || variable && /_key$/.test(words);
  if (!password && !key || NO_SECRET.test(words)) return null;
  if (isPlaceholder(value) || ADDRESS_OR_PATH.test(value) || isCode(assignment)) return null;
  const kind = password ? "password" : "secret";
  const phrase = value.includes(" ");
  if (looksRandom(value) && !phrase && (password || value.length >= 16)) return kind;
  // Past here the value could be anything, so the name and the place have to be convincing.
  if (binding.includes(",") && !variable) return null;
  const convincing = variable ? KEY_NAME.test(words) : /(secret(_key)?|api_?key)$/.test(words);
  if (!password && (!convincing || phrase || value.length < 8)) return null;
  if (!isWords(value) && !phrase) return kind;
  return (password || variable && !/ =/.test(binding)) && isChosen(assignment) ? kind : null;
}

function assigned(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  let judged = 0;
  for (const { index, groups = {}, 0: whole } of text.matchAll(ASSIGNMENT)) {
    const nameEnd = index + whole.length - groups.binding.length;
    if (index < judged) continue;
    VALUE.lastIndex = index + whole.length;
    const { quoted, bare } = VALUE.exec(text)?.indices?.groups ?? {};
    if (!quoted && !bare) continue;
    const [start, stop] = quoted ?? bare;
    // The brace of ${NAME:-value} is no part of the value.
    const end = groups.binding.startsWith(":-") && text[stop - 1] === "}" ? stop - 1 : stop;
    const before = text.slice(Math.max(nameEnd - 60, 0), nameEnd).split(/\\[nrt]|[^\w.-]/);
    const kind = kindOf({
      name: before[before.length - 1],
      binding: groups.binding,
      value: text.slice(start, end),
      quoted: Boolean(quoted),
      after: text.slice(end, end + 2),
    });
    if (kind) spans.push({ start, end, kind });
    // Judging each name within a long value would read that value again each time.
    judged = kind ? end : end - 60;
  }
  return spans;
}

function captured(
  text: string,
  pattern: RegExp,
  kind: string,
  counts: (groups: Record<string, string>) => boolean,
): SecretSpan[] {
  return [...text.matchAll(pattern)].flatMap(({ groups = {}, indices }) => {
    const [start, end] = indices?.groups?.secret ?? [0, 0];
    return !isPlaceholder(groups.secret) && counts(groups) ? [{ start, end, kind }] : [];
  });
}

export const passwords = (text: string): SecretSpan[] => [
  ...captured(text, IN_ADDRESS, "password in an address", ({ user, secret }) => user !== secret),
  ...captured(text, IN_HEADER, "token in a header", ({ secret }) => looksRandom(secret)),
  ...captured(text, IN_COMMAND, "password", ({ secret }) => !isWords(secret)),
  ...assigned(text),
];
