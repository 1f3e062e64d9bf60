// Finds new files that only have the name of one that is skipped, so that a change cannot hide code.
import type { FileSection } from "./diff_stream.ts";

/** GitHub's Linguist takes a file for minified past this mean length of line. */
const MINIFIED_LINE = 110;
const GENERATED_MARK = /generated|do not edit/i;
const HEADING_LINES = 40;
/** A larger file is a library, which would cost too much to read unasked. */
const SMALL_CHARACTERS = 30_000;
const WORD = /[\p{L}\p{N}_-]+/gu;

const addedLines = ({ hunks }: FileSection): string[] =>
  hunks?.filter((line) => line.startsWith("+")) ?? [];

const lengthOf = (lines: string[]): number => lines.reduce((sum, line) => sum + line.length, 0);

function belies(reason: string, section: FileSection): boolean {
  const lines = addedLines(section);
  if (!lines.length || lengthOf(lines) / lines.length > MINIFIED_LINE) return false;
  return reason === "minified" ||
    reason === "generated" && !section.path.startsWith("dist/") &&
      !lines.slice(0, HEADING_LINES).some((line) => GENERATED_MARK.test(line));
}

/** How code names `a/b/c.js`: by `b/c`, or by its package, `a/b`. */
function namesOf(path: string): string[] {
  const names = path.split("/").slice(-3).map((name) => name.match(WORD)?.[0]);
  return names.slice(1).map((name, at) => `${names[at]} ${name}`);
}

/** Those of the names that the lines hold, with any punctuation or `import` between the two words. */
function namesIn(lines: string[], wanted: Set<string>): Set<string> {
  const found = new Set<string>();
  for (const line of wanted.size ? lines : []) {
    const words = line.match(WORD)?.filter((word) => word !== "import") ?? [];
    const pairs = words.slice(1).map((word, at) => `${words[at]} ${word}`);
    for (const pair of pairs) if (wanted.has(pair)) found.add(pair);
  }
  return found;
}

/** New files that are not what their names say, or are small and used by the rest of the change. */
export function disguisedFiles(sections: FileSection[], reasons: Map<string, string>): string[] {
  const reasonOf = ({ path }: FileSection) => reasons.get(path) ?? "";
  const byName = sections.filter((section) =>
    ["minified", "generated", "vendored"].includes(reasonOf(section)) &&
    section.header.some((line) => line.startsWith("new file mode"))
  );
  const small = byName.filter((section) => lengthOf(addedLines(section)) <= SMALL_CHARACTERS);
  const used = namesIn(
    sections.filter((section) => !reasonOf(section)).flatMap(addedLines),
    new Set(small.flatMap(({ path }) => namesOf(path))),
  );
  return [
    ...byName.filter((section) => belies(reasonOf(section), section)),
    ...small.filter(({ path }) => namesOf(path).some((name) => used.has(name))),
  ].map(({ path }) => path);
}
