// Headers that the owner adds to a connection's requests. No message here repeats a value.
import { Refusal } from "../rules/core/refusal.ts";

/** A value for each header to set, and null for each to remove. */
export type HeaderChanges = Record<string, string | null>;

export const MOST_HEADERS = 20;
const NAME = /^[a-z\d][\w!#$%&'*+.^`|~-]{0,99}$/i;
/** These describe the connection or the body, so another value would break every request. */
const RESERVED =
  /^(host|connection|keep-alive|upgrade|te|trailer|expect|transfer-encoding|accept-encoding|content-(length|type|encoding))$/i;

export function headerProblem(name: string, value: string | null): string | undefined {
  if (!NAME.test(name)) {
    return "A header's name is one word of letters, digits and hyphens, such as X-Team.";
  }
  if (RESERVED.test(name)) return `Moot sets the ${name} header itself. Leave it out.`;
  if (/^proxy-/i.test(name)) {
    return `The ${name} header would reach the provider. Put a proxy's sign-in in HTTPS_PROXY.`;
  }
  const text = value?.trim() ?? "";
  if (/[\r\n]/.test(text)) return `The value of ${name} holds a line break. Give it on one line.`;
  if (/[^\t -~]/.test(text)) {
    return `The value of ${name} holds a character that is not plain ASCII. Copy it again.`;
  }
  if (text.length > 4096) return `The value of ${name} is over 4,096 characters.`;
}

/** Reads lines of `NAME:VALUE`. One with no value removes its header. */
export function parseHeaders(lines: string[]): HeaderChanges {
  const changes = new Map<string, string | null>();
  for (const line of lines) {
    const colon = line.indexOf(":");
    if (colon < 0) throw new Refusal("invalid", "Give a header as NAME:VALUE, with a colon.");
    const name = line.slice(0, colon).trim().toLowerCase();
    const value = line.slice(colon + 1).trim() || null;
    const problem = headerProblem(name, value);
    if (problem) throw new Refusal("invalid", problem);
    if (changes.has(name)) {
      throw new Refusal("invalid", `The header ${name} is given twice. Give it once.`);
    }
    changes.set(name, value);
  }
  return Object.fromEntries(changes);
}
