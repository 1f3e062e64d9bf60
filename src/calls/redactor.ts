// Takes keys, header values and the meeting's secrets out of a call before it is kept.
import type { Transfer } from "../contract/calls.ts";
import { withoutMiddle } from "../lib/text.ts";
import { scrubError } from "../members/api/scrub.ts";
import { hideInOutput } from "../members/gated.ts";
import type { Gate } from "../security/secrets/gate.ts";
import { SHORTEST_VALUE } from "../security/secrets/known_values.ts";
import { type Hide, hideInJson, looksLikeJson } from "./json_text.ts";

const LONGEST_TEXT = 4_000_000;
/** A shorter value, such as "ollama", may well be a word of a prompt. It is hidden only in errors. */
const SHORTEST_KEY = 8;

const mapValues = (texts: Record<string, string>, hide: Hide): Record<string, string> =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, hide(text)]));

export class Redactor {
  #keys: string[];
  #longKeys: string[];
  /** The requests of a tool loop, and the events of a stream, repeat most of their strings. */
  #seen = new Map<string, string>();

  constructor(keys: Iterable<string>, private gate: Gate) {
    this.#keys = [...keys].sort((a, b) => b.length - a.length);
    this.#longKeys = this.#keys.filter((key) => key.length >= SHORTEST_KEY);
  }

  error = (text: string): string => this.#text(this.#keys.reduce(scrubError, text));

  /** An error can also come within a stream, under status 200, and then the call has failed. */
  transfer(raw: Transfer, callFailed = false): Transfer {
    const failed = callFailed || raw.status !== 200 && raw.exitStatus !== 0;
    return {
      ...raw,
      target: this.#text(raw.target),
      requestHeaders: mapValues(raw.requestHeaders, this.#text),
      files: mapValues(raw.files, (text) => this.#body(text, this.#text)),
      request: this.#body(raw.request, this.#text),
      responseHeaders: mapValues(raw.responseHeaders, this.error),
      response: this.#body(raw.response, failed ? this.error : this.#text, true),
      errors: this.#body(raw.errors, this.error),
    };
  }

  #text = (text: string): string => {
    if (text.length < SHORTEST_VALUE) return text;
    const hidden = this.#seen.get(text) ?? hideInOutput(this.#withoutKeys(text), this.gate);
    this.#seen.set(text, hidden);
    return hidden;
  };

  #withoutKeys = (text: string): string => this.#longKeys.reduce(scrubError, text);

  #body(text: string, hide: Hide, streamed = false): string {
    // Keys are sought once more outside the strings, as a broken server may put one anywhere.
    const hidden = looksLikeJson(text)
      ? this.#withoutKeys(hideInJson(text, hide, { streamed }))
      : hide(text);
    return withoutMiddle(hidden, LONGEST_TEXT);
  }
}
