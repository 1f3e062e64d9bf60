// Hides secrets within JSON and streams of JSON, and leaves every other character as it was.
export type Hide = (text: string) => string;

/** A string and the name of its field. The closing quote is optional, so that no match backtracks. */
const STRING = /(?:"(\w{1,40})"\s{0,4}:\s{0,4})?("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)/g;

export const looksLikeJson = (text: string): boolean => /^\s*(data:|event:|[:{[])/.test(text);

interface Piece {
  field: string;
  start: number;
  end: number;
  original: string;
  value: string;
}

function piecesOf(text: string): Piece[] {
  return text.matchAll(STRING).map(({ 0: whole, 1: field = "", 2: literal, index }) => {
    const end = index + whole.length;
    const value = decoded(literal);
    return { field, start: end - literal.length, end, original: value, value };
  }).toArray();
}

function decoded(literal: string): string {
  try {
    return JSON.parse(literal);
  } catch {
    return literal.slice(1); // Broken off, or never JSON.
  }
}

/**
 * A stream gives a key a few characters at a time, in one field of many events. From the first
 * secret to the last, the joined text moves into one event.
 */
function hideAcross(pieces: Piece[], hide: Hide): void {
  if (pieces.every(({ value }) => value === pieces[0].value)) return;
  const joined = pieces.map(({ value }) => value).join("");
  const hidden = hide(joined);
  if (hidden === joined) return;
  let from = 0;
  while (joined[from] === hidden[from]) from++;
  let after = 0;
  const shorter = Math.min(joined.length, hidden.length);
  while (from + after < shorter && joined.at(-after - 1) === hidden.at(-after - 1)) after++;
  const to = joined.length - after;
  let at = 0;
  for (const piece of pieces) {
    const { value } = piece;
    const holdsFirst = at <= from && from < at + value.length;
    piece.value = value.slice(0, Math.max(0, from - at)) +
      (holdsFirst ? hidden.slice(from, hidden.length - after) : "") +
      value.slice(Math.max(0, to - at));
    at += value.length;
  }
}

/** `hide` sees each string decoded, as escapes would disguise a secret. */
export function hideInJson(text: string, hide: Hide, { streamed = false } = {}): string {
  const pieces = piecesOf(text);
  if (streamed) {
    for (const [field, same] of Map.groupBy(pieces, ({ field }) => field)) {
      if (field) hideAcross(same, hide);
    }
  }
  let at = 0;
  let result = "";
  for (const { start, end, original, value } of pieces) {
    // A tool call's arguments are JSON within a string.
    const hidden = hide(value.startsWith('{"') ? hideInJson(value, hide) : value);
    if (hidden === original) continue;
    result += text.slice(at, start) + JSON.stringify(hidden);
    at = end;
  }
  return result + text.slice(at);
}
