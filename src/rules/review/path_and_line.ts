import { quotedUnlessPlain } from "../../lib/text.ts";
import type { CodeQuote } from "./events.ts";

/** `path:line`, which terminals and editors make a link of. */
export function pathAndLine({ file, line, found }: CodeQuote): string {
  const at = found.line ?? line;
  return `${quotedUnlessPlain(file)}${at ? `:${at}` : ""}`;
}
