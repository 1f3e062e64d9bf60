// A server can echo the key that it was sent, in an error or in a reply.
const MASK = "[key]";

/** Shorter keys are placeholders such as "ollama", which a reply may well use as a word. */
const isSecret = (key?: string): key is string => key !== undefined && key.length >= 8;

export const scrub = (text: string, key?: string): string =>
  isSecret(key) ? text.replaceAll(key, MASK) : text;

/** Errors also quote keys escaped, shortened or starred out. */
export function scrubError(text: string, key?: string): string {
  if (!key || key.length < 4) return text;
  return [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)]
    .reduce((rest, form) => rest.replaceAll(form, MASK), text)
    .replace(/[\w*-]{8,}/g, (word) => isPartOf(key, word) ? MASK : word);
}

const isPartOf = (key: string, word: string): boolean =>
  /\w/.test(word) && word.split("*").every((part) => key.includes(part));

/** Passes deltas on at once, but for an ending that the next delta could make into the key. */
export function scrubDeltas(key: string | undefined, onText: (delta: string) => void) {
  let held = "";
  function release(length: number): void {
    if (length) onText(held.slice(0, length));
    held = held.slice(length);
  }
  return {
    push(delta: string): void {
      held = scrub(held + delta, key);
      let safe = isSecret(key) ? Math.max(0, held.length - key.length) : held.length;
      while (safe < held.length && !key?.startsWith(held.slice(safe))) safe++;
      release(safe);
    },
    flush: (): void => release(held.length),
  };
}
