// A server can echo the key and headers that it was sent, in an error or in a reply.
const MASK = "[key]";

/** A key, or an endpoint with its key and the owner's headers. */
export type Credentials = string | undefined | { key?: string; headers?: Record<string, string> };

const CREDENTIAL_NAME = /auth|key|token|secret|pass|cookie|signature/i;
/** One word, a number or a date, which a prompt or a reply may well use. */
const ORDINARY_VALUE = /^([a-z]{1,16}|[\d.-]{1,10}|application\/json)$/i;

/** A value such as "Bearer TOKEN" may come back without its first word. */
const formsOf = (value: string): string[] => [value, value.replace(/^(Bearer|Basic|Token) +/i, "")];

/** The header values to withhold from any text. Errors lose the ordinary ones too. */
export function headerSecrets(headers: Record<string, string> = {}): string[] {
  return Object.entries(headers)
    .filter(([name, value]) => CREDENTIAL_NAME.test(name) || !ORDINARY_VALUE.test(value))
    .flatMap(([, value]) => formsOf(value));
}

const endpointWith = (given: Credentials) => typeof given === "object" ? given : { key: given };

/** Longest first, as one may hold another. */
const atLeast = (length: number, values: string[]): string[] =>
  values.filter((value) => value.length >= length).sort((a, b) => b.length - a.length);

/** Shorter keys are placeholders such as "ollama", which a reply may well use as a word. */
function secretsOf(credentials: Credentials): string[] {
  const { key = "", headers } = endpointWith(credentials);
  return atLeast(8, [key, ...headerSecrets(headers)]);
}

const masked = (text: string, secrets: string[]): string =>
  secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);

export const scrub = (text: string, credentials: Credentials): string =>
  masked(text, secretsOf(credentials));

/** Errors also quote keys escaped, shortened or starred out. */
export function scrubError(text: string, credentials: Credentials): string {
  const { key = "", headers = {} } = endpointWith(credentials);
  const secrets = atLeast(4, [key, ...Object.values(headers).flatMap(formsOf)]);
  const forms = secrets.flatMap((
    secret,
  ) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]);
  return masked(text, forms)
    .replace(/[\w*-]{8,}/g, (word) => secrets.some((one) => isPartOf(one, word)) ? MASK : word);
}

const isPartOf = (key: string, word: string): boolean =>
  /\w/.test(word) && word.split("*").every((part) => key.includes(part));

/** Passes deltas on at once, but for an ending that the next delta could make into a secret. */
export function scrubDeltas(credentials: Credentials, onText: (delta: string) => void) {
  const secrets = secretsOf(credentials);
  const longest = secrets[0]?.length ?? 0;
  const beginsSecret = (ending: string) => secrets.some((secret) => secret.startsWith(ending));
  let held = "";
  function release(length: number): void {
    if (length) onText(held.slice(0, length));
    held = held.slice(length);
  }
  return {
    push(delta: string): void {
      held = masked(held + delta, secrets);
      let safe = Math.max(0, held.length - longest);
      while (safe < held.length && !beginsSecret(held.slice(safe))) safe++;
      release(safe);
    },
    flush: (): void => release(held.length),
  };
}
