// Private keys, a line at a time: a diff, a search or a page may show any few of a key's lines.
import type { SecretSpan } from "./span.ts";
import { looksRandom } from "./values.ts";

/** Lines with no header in sight. They may as well be a certificate's. */
export const POSSIBLE_KEY = "possible part of a key";
const PRIVATE_KEY = "private key";

/** A text with no such word need not be searched. */
export const KEY_LINE = /[A-Za-z0-9+/]{40}/;
const HEADER_OR_LINE = new RegExp(
  [
    /-{4} ?(?<edge>BEGIN|END) (?<label>[A-Z0-9 ]{3,40})|(?<putty>Private-Lines: )/,
    /(?:(?<![A-Za-z0-9+/\\])|(?<=\\[nr]))(?<line>[A-Za-z0-9+/]{40,}={0,2})/,
  ].map(({ source }) => source).join("|"),
  "g",
);
/** How the encodings of RSA, PKCS #8, EC, Ed25519 and OpenSSH keys begin. */
const KEY_START =
  /^(MII[\w+/]{2}[AQgw]IBA[AD]|MIG.AgEAMB|MHcCAQEE|MC4CAQAwBQYDK2V|b3BlbnNzaC1rZXk)/;
/** The shorter last line, after whatever quotes, escapes and line numbers come between. */
const LAST_LINE =
  /(?:\\[nr]|["'`,+\s\\-]|(?<=\n)\d{1,7}\t){1,60}(?<!\\)([A-Za-z0-9+/]{2,39}={0,2})(?=[\r\n"'`\\]| ?-----|$)/dy;
/** OpenSSL's and OpenSSH's. */
const LINE_WIDTHS = [64, 70];
/** The most characters between two lines of a key, or after its header. */
const GAP = 300;

/** Kubernetes and CI settings hold a whole key file in base64. */
function wrapsKeyFile(line: string): boolean {
  if (!/^(LS0tLS1CRUdJT|ewogICJ0eXBl|eyJ0eXBlIj)/.test(line)) return false;
  return /PRIVATE KEY|service_account/.test(
    atob(line.replaceAll("=", "").slice(0, 80).replace(/^((?:.{4})*).*/, "$1")),
  );
}

function standsAlone(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(start - 2, 0), start);
  return /(^|[\s:"'-]|\\n)$/.test(before) && /^($|[\r\n\\"'])/.test(text.slice(end, end + 1));
}

function lastLineAfter(text: string, { end, kind }: SecretSpan): SecretSpan[] {
  LAST_LINE.lastIndex = end;
  const match = LAST_LINE.exec(text);
  if (!match?.indices?.[1] || text[end - 1] === "=") return [];
  const [start, stop] = match.indices[1];
  const after = text.slice(stop, stop + 70);
  // A stream or a page can stop before the footer that would show this to be the last line.
  const isCutShort = match[1].length % 4 === 0 && after.length < 70 &&
    /^(\\[nr]|[\s"',+-]|EN?)*$/.test(after);
  const closes = match[1].endsWith("=") || looksRandom(match[1]) || isCutShort ||
    /^[^]{0,60}-----END/.test(after);
  return closes ? [{ start, end: stop, kind }] : [];
}

export function privateKeys(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  let inside: "private" | "public" | null = null;
  let lastEnd = 0;
  for (const { index, groups = {}, 0: whole } of text.matchAll(HEADER_OR_LINE)) {
    if (index - lastEnd > GAP) inside = null;
    const end = lastEnd = index + whole.length;
    if (!groups.line) {
      const secret = groups.putty || /PRIVATE|STATIC KEY/.test(groups.label);
      inside = groups.edge === "END" ? null : secret ? "private" : "public";
      continue;
    }
    // A diff's plus sign is also a character of base64.
    const signed = whole[0] === "+" && whole.length % 2 === 1;
    const start = signed ? index + 1 : index;
    const line = text.slice(start, end);
    if (KEY_START.test(line)) inside = "private";
    const sure = inside === "private" && /[A-Z]/.test(line) || wrapsKeyFile(line);
    const possible = !inside && LINE_WIDTHS.includes(line.length) && /[A-Z]/.test(line) &&
      /[a-z]/.test(line) && looksRandom(line) && standsAlone(text, index, end);
    if (!sure && !possible) continue;
    const span = { start, end, kind: sure ? PRIVATE_KEY : POSSIBLE_KEY };
    spans.push(span, ...lastLineAfter(text, span));
  }
  return spans;
}
