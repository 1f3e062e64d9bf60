import { lineAt, locateQuote } from "../rules/quotes.ts";
import type { Lookup } from "../rules/workspace.ts";
import { type Passage, passagesOf } from "./passages.ts";

const WINDOW_CHARACTERS = 60_000;

export const NOT_FOUND: Lookup = { evidence: "not-found", line: null };

/** Stretches of the text that overlap by at least `overlap` characters. */
async function* windowsOf(path: string, overlap: number): AsyncGenerator<Passage[]> {
  let [window, length]: [Passage[], number] = [[], 0];
  for await (const passage of passagesOf(path)) {
    window.push(passage);
    length += passage.text.length;
    if (length < WINDOW_CHARACTERS + overlap) continue;
    yield window;
    while (length - window[0].text.length >= overlap) length -= window.shift()!.text.length;
  }
  if (window.length) yield window;
}

/** Gives no excerpt: that would keep the document's text on the record after its removal. */
export async function lookUpIn(path: string, quote: string, line: number | null): Promise<Lookup> {
  let first: number | null = null;
  // The text may hold marks and spacing that the quote leaves out.
  for await (const window of windowsOf(path, 2 * quote.length + 2000)) {
    const text = window.map((passage) => passage.text).join("");
    const lineOf = (offset: number): number => window[0].firstLine - 1 + lineAt(text, offset);
    if (first !== null && window.at(-1)!.lastLine < line!) continue;
    for (const span of locateQuote(text, quote, 200)) {
      const start = lineOf(span.start);
      if (line === null || (start <= line && line <= lineOf(span.end))) {
        return { evidence: "verified", line: start };
      }
      first ??= start;
    }
    if (first !== null && window[0].firstLine > line!) break;
  }
  return first === null ? NOT_FOUND : { evidence: "moved", line: first };
}
