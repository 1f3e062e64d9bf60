// Secrets with no shape of their own, known by the name that they are given.
import type { SecretSpan } from "./span.ts";
import { anyOf, isPlaceholder, isWords, looksChosen, looksRandom } from "./values.ts";

const NAME_END = anyOf(
  /pass(?:w(?:or)?d|phrase)?|pwd?|secret|token|key|credential|auth(?:orization)?|_salt|_pat/,
).source + /(?:s|\d|[_-]?(?:base|value|prod)|(?<suffix>(?:[_-][a-z\d]{1,20}){1,2}))?/.source;
const BINDING = anyOf(
  /(?:: ?[a-z&][\w' |?[\]]{2,20}| string|\[\d{0,3}\]) = /, // password: str = "…"
  /(?:\\?["'])?\]?[ \t]{0,40}(?::=|=>|\?=|:-|<- |=(?!=)|:(?!:))[ \t]{0,40}(?:(?:&\w+|!!str) )?/,
  /["']?,?\s[+\s-]{0,40}"?(?:Parameter|android:)?value"? {0,9}[:=] ?/, // Kubernetes, ECS, XML
  /["'], ?(?:default=)?(?=["'])/, // getenv("DB_PASSWORD", "…")
  /" \{[^{}]{1,300}\sdefault {1,9}= /, // Terraform
  />(?:<!\[CDATA\[|(?=[^<\s]{1,200}<\/))/,
).source;
/** These also stand in prose and in ordinary code, so the value has to look like a secret. */
const WEAK_BINDING = anyOf(
  / ?[:=](?: [>|]-?)?\r?\n[+ \t-]{1,40}/, // The value is on the next line.
  /(?:["'][)\]])? (?:\|\||\?\?|or) (?=["'])/, // env.API_KEY || "…"
  /["']>|<\/(?:key|name)>[+\s-]{0,40}<(?:string|value)>/,
  /\((?=["'])/, // setPassword("…")
  /\*\*:? |(?: is:?| \|)? {1,20}(?![ =:]|<- |string = )/, // ENV API_KEY …, --token …, and prose
).source;
const ASSIGNMENT = new RegExp(
  `${NAME_END}(?<binding>(?<weak>${WEAK_BINDING})(?![+\\s-]{0,40}value: )|${BINDING})`,
  "gi",
);
const VALUE = new RegExp(
  anyOf(
    /\\(["'])(?<escaped>[^"'\\\r\n]{1,2000})\\\1/,
    /[[bru@]?(?:""(?="))?(?<q>["'`])(?<quoted>(?!["'`])(?:(?!\k<q>)[^\\\r\n]|\\[\\"']){1,2000})\k<q>/,
    /(?<bare>(?:(?!&\w{1,30}=|\]\]>)[^\s"'`\\<;,]){1,2000})/,
  ).source,
  "dy",
);
/** In a line such as `DB_PASSWORD=a;b(c`, punctuation is part of the value. */
const VARIABLE_START = /(?:^|\n|^\d+\t|export |ENV |- )[+-]?[A-Z\d_]+=$/;
const REST_OF_LINE =
  /(?![\w.]{1,60}\(\S{0,200}\))(?=\S{0,200}\d)[^\s"'`\\$]{5,200}[^\s"'`\\$;,)\]}](?=[\r\n]|$)/y;

const PASSWORD_NAME = /(?:pass(?:w(?:or)?d|phrase)|(?:^|_)pass|_pwd?|^pwd)(?:_|\d?$)/;
const KEY_NAME = new RegExp(
  "(?:secret|token|credentials?|auth|(?:api|access|secret|private|signing|encryption|master|account|" +
    "auth|client|licen[sc]e|app|service|admin|subscription)_?key)(?:_|\\d?$)",
);
const NO_SECRET = anyOf(
  /public|publishable|(?:existing|pull)_secret/,
  /(?:page|next|csrf|authenticity|site|cache|gpg|pub|idempotency)_?(?:token|key)/,
);
/** A name that goes on with one of these words is about a secret, and does not hold one. */
const ABOUT_A_SECRET = anyOf(
  /[_-](?:ids?|name|file|path|dir|ur[li]|arn|ref|type|field|label|header|prefix|format|version)/,
  /[_-](?:hash|digest|sha|md5|fingerprint|address|alg|enc|reg|pattern|char|min|max|len|polic)/,
  /[_-](?:ttl|time|expir|age|count|rounds)/,
);
/** A call or a subscript, a member, a symbol or a reference, and a name that closes a list. */
const CODE = anyOf(
  /^[\w.$@:&*?!-]*[([{]/,
  /^[a-z_$@][\w$]*(?:(?:\??\.|::|->)[a-z_]\w*)+[)\]}!?]*$/,
  /^[:@*&]\w+\W*$|^![a-z]+$/,
  /^[a-z_.]+\d?[)\]}|]/,
);
/** In `"password="+input+"&a"`, the quote after the name closes a string, and code follows it. */
const BETWEEN_STRINGS = /^([+.,])[$a-z_][\w$.()[\]>-]*\1$/i;
const ADDRESS_OR_PATH = /^(\w+:\/\/|arn:|\.{0,2}\/[a-z]+(\/|\d?$))/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

interface Assignment {
  name: string;
  binding: string;
  value: string;
  /** The value is in quotes, or is all the rest of a variable's line. */
  literal: boolean;
  /** The name or the binding leaves doubt. */
  weak: boolean;
  /** The two characters after the value. */
  after: string;
}

/** Whether a value that is not quoted is an expression, or a variable's name. */
function isCode({ binding, value, literal, after }: Assignment): boolean {
  if (literal) return BETWEEN_STRINGS.test(value);
  if (binding === " :") return true; // A Ruby symbol.
  if (CODE.test(value)) return true;
  if (!/^[\w$]+\W*$/.test(value) || looksRandom(value)) return false;
  if (after.startsWith(",") || /^\w+[)\]}]+$/.test(value)) return true;
  // An INI file has spaces around its equals signs too.
  return / [=:]/.test(binding) && !looksChosen(value);
}

/** Whether mere words are a password, and not a label, a type or a field's name. */
function areSecretWords({ name, value, literal, after }: Assignment): boolean {
  if (!literal && !/^($|\s*[\r\n#]|\\n|["'])/.test(after)) return false;
  if (/[_ .-]|[a-z][A-Z]/.test(value) && /passw|token|key|secret/i.test(value)) return false;
  if (name !== name.toUpperCase()) return /^[a-z]{8,}$/.test(value);
  return /^[a-z]/.test(value) || !value.includes(" ") && /[a-z]/.test(value);
}

/** Has no parts that a file's name, an address or an expression would have. */
const looksGenerated = (value: string): boolean =>
  /^[\w+/-]{20,}={0,2}$/.test(value) && /\d/.test(value) && looksRandom(value) &&
  !/[a-z]{4}[_/-][a-z]{4}|[A-Z]{3}_[A-Z]{3}|[A-Z][a-z]{4}.*[A-Z][a-z]{4}/.test(value);

function kindOf(assignment: Assignment): string | null {
  const { name, binding, value, literal, weak } = assignment;
  // Test runners print "PASS: name".
  if (name === "PASS" && binding.startsWith(":") && !literal) return null;
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").replace(/[.-]/g, "_").toLowerCase();
  if (NO_SECRET.test(words)) return null;
  if (isPlaceholder(value) || ADDRESS_OR_PATH.test(value) || isCode(assignment)) return null;
  const variable = name === name.toUpperCase();
  const password = PASSWORD_NAME.test(words);
  const key = KEY_NAME.test(words) || variable && /_key$/.test(words);
  const kind = password ? "password" : "secret";
  if (!password && !key) {
    const named = /(key|authorization|_salt|_pat|token|secret)s?$/.test(words);
    return named && looksGenerated(value) && !UUID.test(value) ? kind : null;
  }
  if (weak) {
    const chosen = /passw|_pass$/.test(words) && looksChosen(value);
    return chosen || looksGenerated(value) ? kind : null;
  }
  const phrase = value.includes(" ");
  if (looksRandom(value) && !phrase && (password || value.length >= 16)) return kind;
  // Past here the value could be anything, so the name and the place have to be convincing.
  if (/,(?![^]*value)/i.test(binding) && !variable) return null;
  const convincing = variable ? KEY_NAME.test(words) : /(secret(_key)?|api_?key)$/.test(words);
  if (!password && (!convincing || phrase || value.length < 8)) return null;
  if (!isWords(value) && !phrase) return kind;
  return (password || variable && !/ =/.test(binding)) && areSecretWords(assignment) ? kind : null;
}

function valueAt(text: string, at: number, before: string) {
  REST_OF_LINE.lastIndex = VALUE.lastIndex = at;
  if (VARIABLE_START.test(before) && REST_OF_LINE.test(text)) {
    return { start: at, end: REST_OF_LINE.lastIndex, literal: true };
  }
  const { escaped, quoted, bare } = VALUE.exec(text)?.indices?.groups ?? {};
  const [start, end] = escaped ?? quoted ?? bare ?? [at, at];
  // The brace of ${NAME:-value} is no part of the value.
  const braced = /\$\{[\w.]+:-?$/.test(before) && text[end - 1] === "}";
  return { start, end: braced ? end - 1 : end, literal: !bare };
}

export function assignedSecrets(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  let judged = 0;
  for (const { index, groups = {}, 0: whole } of text.matchAll(ASSIGNMENT)) {
    const { binding, suffix, weak } = groups;
    if (index < judged || suffix && ABOUT_A_SECRET.test(suffix)) continue;
    const valueStart = index + whole.length;
    const before = text.slice(Math.max(index - 60, 0), valueStart);
    const { start, end, literal } = valueAt(text, valueStart, before);
    const value = text.slice(start, end);
    const doubtful = Boolean(weak || suffix && !/_(key|token|secret|pass\w*|pwd?)$/i.test(suffix));
    if (value.length < 5 || doubtful && !/\d/.test(value)) continue;
    const name = before.slice(0, -binding.length).split(/\\[nrt]|[^\w.-]/).pop() ?? "";
    const after = text.slice(end, end + 2);
    const kind = kindOf({ name, binding, value, literal, weak: doubtful, after });
    if (kind) spans.push({ start, end, kind });
    // Judging each name within a long value would read that value again each time.
    judged = kind ? end : end - 60;
  }
  return spans;
}
