// A key is one long word. Finding those first spares the rules most of a text.

export interface Word {
  start: number;
  text: string;
}

const SHORTEST = 20;
const IN_WORD = Uint8Array.from(
  { length: 128 },
  (_, code) => Number(/[\w+/.~-]/.test(String.fromCharCode(code))),
);
/** A key may follow an escape, whose end is no part of it: JSON's, an address's or a colour's. */
const ESCAPE_END = /(?<=\\)(?:[nrt]|u00[\da-f]{2})|(?<=%)[23][\dA-F]|(?<=[[;])\d{0,3}m(?!\d)/y;

/** Looks back from every twentieth character, which is several times as quick as a pattern. */
export function longWords(text: string): Word[] {
  const inWord = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code < 128 && IN_WORD[code] === 1;
  };
  const words: Word[] = [];
  for (let from = 0; from + SHORTEST <= text.length;) {
    let start = from + SHORTEST;
    while (start > from && inWord(start - 1)) start--;
    if (start > from) {
      from = start;
      continue;
    }
    let end = from + SHORTEST;
    while (end < text.length && inWord(end)) end++;
    ESCAPE_END.lastIndex = start;
    if (ESCAPE_END.test(text)) start = ESCAPE_END.lastIndex;
    words.push({ start, text: text.slice(start, end) });
    from = end;
  }
  return words;
}
