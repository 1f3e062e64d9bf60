// The one gate for text that is bound for a provider or the record.
import { MARKER } from "../../contract/secret_marks.ts";
import { assignedSecrets } from "./assignments.ts";
import { KnownValues } from "./known_values.ts";
import { longWords } from "./long_words.ts";
import { markerFor, ownSecrets } from "./own_secrets.ts";
import { passwords } from "./passwords.ts";
import { KEY_LINE, POSSIBLE_KEY, privateKeys } from "./private_keys.ts";
import { merged, type SecretSpan } from "./span.ts";
import { isDistinctive } from "./values.ts";
import { vendorKeys } from "./vendor_keys.ts";

export interface Secret {
  value: string;
  kind: string;
  line: number;
}

/** Blanks keep the offsets, and keep a marker from being taken for a secret in its turn. */
const withoutMarkers = (text: string): string =>
  text.replace(MARKER, (marker) => `<${" ".repeat(marker.length - 2)}>`);

/** UTF-16 that was read as UTF-8 has a NUL between its letters, which a model reads past. */
export const withoutNulGaps = (text: string): string =>
  text.includes("\0") ? text.replace(/\0(?=[\n\r -~]\0)/g, "") : text;

export function withMarkers(text: string, spans: SecretSpan[]): string {
  let at = 0;
  const pieces = spans.map(({ start, end }) => {
    const piece = text.slice(at, start) + markerFor(text.slice(start, end));
    at = end;
    return piece;
  });
  return pieces.join("") + text.slice(at);
}

/**
 * A new gate knows the rules and Moot's own secrets. A meeting's gate also learns the secrets of
 * its workspace, so that it knows them out of context, and those that the owner chose to send.
 */
export class Gate {
  #learned = new KnownValues();
  #allowed = new Set<string>();
  #restorable = new Map<string, string>();

  find(text: string): SecretSpan[] {
    const plain = withoutMarkers(text);
    const words = longWords(plain);
    const found = [
      ...vendorKeys(words),
      ...words.some(({ text }) => KEY_LINE.test(text)) ? privateKeys(plain) : [],
      ...passwords(plain),
      ...assignedSecrets(plain),
      ...this.#learned.findIn(plain),
    ];
    const barred = merged(found).filter(({ start, end }) =>
      !this.#allowed.has(text.slice(start, end))
    );
    return merged([...ownSecrets.findIn(plain), ...barred]);
  }

  /** Puts a marker in each secret's place. Lines keep their numbers, and a second pass changes nothing. */
  hide(text: string): string {
    return withMarkers(text, this.find(text));
  }

  /** The secrets of a whole file, in which a key's lines would have their header. */
  secretsIn(text: string): Secret[] {
    let line = 1;
    let lineEnd = text.indexOf("\n");
    return this.find(text).filter(({ kind }) => kind !== POSSIBLE_KEY).map((span) => {
      for (; lineEnd >= 0 && lineEnd < span.start; line++) {
        lineEnd = text.indexOf("\n", lineEnd + 1);
      }
      return { value: text.slice(span.start, span.end), kind: span.kind, line };
    });
  }

  /** From now on these are hidden wherever they stand, unless they could be ordinary words. */
  learn(secrets: Secret[]): void {
    for (const { value, kind } of secrets) if (isDistinctive(value)) this.#learned.add(value, kind);
  }

  /** Lets the secrets in this text through from now on. Moot's own never pass. */
  allow(text: string): void {
    for (const { start, end } of this.find(text)) this.#allowed.add(text.slice(start, end));
  }

  /** As `hide`, for a file that members may read: its markers can be turned back. */
  hideFile(text: string): string {
    const spans = this.find(text);
    for (const { start, end } of spans) {
      const value = text.slice(start, end);
      this.#restorable.set(markerFor(value), value);
    }
    return withMarkers(text, spans);
  }

  /** Puts back the values that `hideFile` took out. Any other marker stays. */
  restore(text: string): string {
    return text.replace(MARKER, (marker) => this.#restorable.get(marker) ?? marker);
  }
}
