import { isTrivial, lineAt, quoteLocator } from "../rules/core/quotes.ts";
import type { Lookup } from "../rules/core/workspace.ts";
import { codeFinder, type LineRange } from "../rules/review/code_quotes.ts";
import { codeBlockTracker, isProseName, keepsCode } from "./code_in_prose.ts";
import { cutIntoPassages, type DocumentPassage } from "./passages.ts";

const WINDOW_CHARACTERS = 60_000;
const PLACES_IN_A_WINDOW = 200;

export const NOT_FOUND: Lookup = { evidence: "not-found", line: null };

/** A passage, with whether each of its lines is in a block of code. */
type MarkedPassage = DocumentPassage & { inCode: boolean[] };

/** Stretches of the text that overlap by at least `overlap` characters. */
async function* windowsOf(
  { name, path }: { name: string; path: string },
  overlap: number,
): AsyncGenerator<MarkedPassage[]> {
  const inBlock = codeBlockTracker();
  const window: MarkedPassage[] = [];
  let length = 0;
  for await (const passage of cutIntoPassages(path)) {
    const isProse = isProseName(passage.file ?? name);
    const lines = passage.text.replace(/\n$/, "").split("\n");
    window.push({ ...passage, inCode: lines.map((line) => !isProse || inBlock(line)) });
    length += passage.text.length;
    if (length < WINDOW_CHARACTERS + overlap) continue;
    yield window;
    while (length - window[0].text.length >= overlap) {
      length -= window[0].text.length;
      window.shift();
    }
  }
  if (window.length) yield window;
}

/** Gives a quote's places, as indexes of the window's lines. Code must match exactly. */
function windowFinder(window: MarkedPassage[]): (quote: string) => LineRange[] {
  const text = window.map((passage) => passage.text).join("");
  const codeLines = new Set(
    window.flatMap(({ inCode, firstLine }) =>
      inCode.flatMap((code, index) => code ? [firstLine - window[0].firstLine + index] : [])
    ),
  );
  const lines = text.split("\n");
  const exactly = codeFinder(lines);
  const folded = quoteLocator(text);
  return (quote) => {
    const inProse = folded(quote, PLACES_IN_A_WINDOW).flatMap(({ start, end }) => {
      const first = lineAt(text, start) - 1;
      const last = lineAt(text, end) - 1;
      const touched = lines.slice(first, last + 1);
      const offset = start ? text.lastIndexOf("\n", start - 1) + 1 : 0;
      const stands = !touched.some((_, index) => codeLines.has(first + index)) &&
        keepsCode(touched.join("\n"), { start: start - offset, end: end - offset }, quote);
      return stands ? [{ first, last }] : [];
    });
    // Only a line of code can be too short for prose and still prove something.
    const asCode = exactly(quote)
      .filter(({ first }) => !isTrivial(quote) || codeLines.has(first));
    return [...inProse, ...asCode].sort((a, b) => a.first - b.first);
  };
}

/** Gives no excerpt: that would keep the document's text on the record after its removal. */
export async function lookUpIn(
  document: { name: string; path: string },
  quotes: { quote: string; line: number | null }[],
): Promise<Lookup[]> {
  const results = quotes.map(() => NOT_FOUND);
  const longest = quotes.reduce((most, { quote }) => Math.max(most, quote.length), 0);
  // The text may hold marks and spacing that the quote leaves out.
  for await (const window of windowsOf(document, 2 * longest + 2000)) {
    const find = windowFinder(window);
    const { firstLine } = window[0];
    for (const [index, { quote, line }] of quotes.entries()) {
      if (results[index].evidence === "verified") continue;
      const places = find(quote);
      const claimed = places.find(({ first, last }) =>
        line === null || (firstLine + first <= line && line <= firstLine + last)
      );
      if (claimed) results[index] = { evidence: "verified", line: firstLine + claimed.first };
      else if (places.length && results[index] === NOT_FOUND) {
        results[index] = { evidence: "moved", line: firstLine + places[0].first };
      }
    }
    if (results.every(({ evidence }) => evidence === "verified")) break;
  }
  return results;
}
