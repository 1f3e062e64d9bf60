// Whether the code that a finding quoted has been taken out.
import { fileFinder } from "../quoted_code.ts";
import type { Versions } from "../reviewed.ts";
import type { FileQuote } from "../workspace.ts";

/** Code that has only moved to another of the `changed` files is still there. */
export async function goneFrom<Quote extends FileQuote>(
  quotes: Quote[],
  versions: Versions,
  changed: string[],
  isReadable: (path: string) => boolean,
): Promise<Quote[]> {
  let gone = quotes.filter(({ file }) => isReadable(file));
  for (const path of new Set([...gone.map(({ file }) => file), ...changed])) {
    if (!gone.length) break;
    const find = fileFinder(await versions(path), []);
    gone = gone.filter(({ quote, line }) => !find(quote, line));
  }
  return gone;
}
