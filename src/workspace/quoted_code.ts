// Where a quote stands in one file: in its text, or on either side of its diff.
import { type CodeFinder, codeFinder, type LineRange } from "../rules/review/code_quotes.ts";
import type { DiffLine } from "../rules/review/diff_sections.ts";
import type { FileLookup } from "../rules/review/file_lookup.ts";

const CONTEXT_LINES = 3;
const EXCERPT = { lines: 40, lineCharacters: 400 };
/** Stand for a diff's marks, so that they never match a plus or minus of the code. */
const MARKS: Record<string, string> = { "+": "\u0001 ", "-": "\u0002 " };

interface Line {
  kind: DiffLine["kind"];
  text: string;
  /** For a removed line, and on a diff's old side, its number before the change. */
  number: number;
  /** Its number after the change or, if it was removed, that of the line before it. */
  now: number;
}

/** Unbroken lines of a file or of one hunk. */
interface Stretch {
  lines: Line[];
  find: CodeFinder;
}

interface Place extends LineRange {
  stretch: Stretch;
  deleted: boolean;
}

export type FileFinder = (quote: string, claimedLine: number | null) => FileLookup | null;

/** `texts` are the file's versions, the one under review first. Each is prepared once, if needed. */
export function fileFinder(texts: string[], diff: DiffLine[]): FileFinder {
  const [reviewed, ...later] = texts.map(stretchOfText);
  const hunks = hunksOf(diff);
  const newSide = hunks.map((hunk) =>
    stretchOf(hunk.filter(({ kind }) => kind !== "removed"), "new")
  );
  const oldSide = hunks.map((hunk) =>
    stretchOf(hunk.filter(({ kind }) => kind !== "added"), "old")
  );
  const marked = hunks.map((hunk) => stretchOf(hunk, "both"));

  function asCode(quote: string): Place[] {
    const inNewSide = placesIn(newSide, quote);
    const present = [...placesIn(reviewed ? [reviewed] : [], quote), ...inNewSide];
    // A line that the change only moved or indented was not deleted.
    if (inNewSide.some((place) => touches(place, "added"))) return present;
    return [...present, ...placesIn(oldSide, quote).filter(({ deleted }) => deleted)];
  }

  function withDiffMarks(quote: string): Place[] {
    const wording = quote.replace(/^[+-]/gm, (mark) => MARKS[mark]);
    if (wording === quote) return [];
    const inDiff = placesIn(marked, wording);
    if (inDiff.length) return inDiff;
    return placesIn(reviewed ? [reviewed] : [], quote.replace(/^\+/gm, ""), true);
  }

  return (quote, claimedLine) => {
    for (const search of [asCode, withDiffMarks, (quote: string) => placesIn(later, quote)]) {
      const places = search(quote);
      if (places.length) return nearest(places, claimedLine);
    }
    return null;
  };
}

function lazyFinder(texts: () => string[]): CodeFinder {
  let find: CodeFinder | undefined;
  return (quote, atLineStart) => (find ??= codeFinder(texts()))(quote, atLineStart);
}

function stretchOfText(text: string): Stretch {
  const texts = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return {
    lines: texts.map((text, index) => ({ kind: "same", text, number: index + 1, now: index + 1 })),
    find: lazyFinder(() => texts),
  };
}

type HunkLine = DiffLine & { now: number };

function hunksOf(diff: DiffLine[]): HunkLine[][] {
  const hunks: HunkLine[][] = [];
  let now = 0;
  for (const line of diff) {
    if (line.hunkStart !== undefined) hunks.push([]);
    now = line.hunkStart ?? line.new ?? now;
    if (line.old ?? line.new) hunks.at(-1)?.push({ ...line, now });
  }
  return hunks;
}

function stretchOf(hunk: HunkLine[], side: "old" | "new" | "both"): Stretch {
  const lines = hunk.map(({ kind, text, old, now }) => ({
    kind,
    text: text.replace(/\r$/, ""),
    number: side === "old" || kind === "removed" ? old ?? now : now,
    now,
  }));
  const markOf = ({ kind }: Line) =>
    side !== "both" || kind === "same" ? "" : MARKS[kind === "added" ? "+" : "-"];
  return { lines, find: lazyFinder(() => lines.map((line) => markOf(line) + line.text)) };
}

function touches({ stretch, first, last }: Omit<Place, "deleted">, kind: Line["kind"]): boolean {
  return stretch.lines.slice(first, last + 1).some((line) => line.kind === kind);
}

function placesIn(stretches: Stretch[], quote: string, atLineStart = false): Place[] {
  return stretches.flatMap((stretch) =>
    stretch.find(quote, atLineStart).map(({ first, last }) => {
      const place = { stretch, first, last };
      return { ...place, deleted: touches(place, "removed") && !touches(place, "added") };
    })
  );
}

/** A member may number a deleted line as it was, or by the place that it left. */
function distanceOf({ stretch, first, last, deleted }: Place, claimed: number | null): number {
  if (claimed === null) return 0;
  const from = (start: number, end: number) => Math.max(start - claimed, claimed - end, 0);
  const start = stretch.lines[first];
  const end = stretch.lines[last];
  return Math.min(from(start.number, end.number), from(start.now, end.now + (deleted ? 1 : 0)));
}

function nearest(places: Place[], claimed: number | null): FileLookup {
  const place = places.reduce((best, other) =>
    distanceOf(other, claimed) < distanceOf(best, claimed) ? other : best
  );
  const { lines } = place.stretch;
  // A quote of both sides is shown on the new one.
  const otherSide = place.deleted ? "added" : "removed";
  const onSide = (from: number, to: number) =>
    lines.slice(Math.max(from, 0), to).filter(({ kind }) => kind !== otherSide);
  const quoted = onSide(place.first, place.last + 1);
  const before = onSide(place.first - CONTEXT_LINES, place.first);
  const after = onSide(place.last + 1, place.last + 1 + CONTEXT_LINES);
  const removedAt = quoted.findIndex(({ kind }) => kind === "removed");
  const line = place.deleted ? quoted[removedAt].number - removedAt : quoted[0].number;
  const text = [...before, ...quoted, ...after].slice(0, EXCERPT.lines).map(clipped).join("\n");
  const found: FileLookup = {
    evidence: distanceOf(place, claimed) ? "moved" : "verified",
    line,
    lastLine: line + quoted.length - 1,
    excerpt: { firstLine: line - before.length, text },
  };
  return place.deleted ? { ...found, deleted: { nearLine: quoted[removedAt].now || null } } : found;
}

const clipped = ({ text }: Line): string =>
  text.length > EXCERPT.lineCharacters
    ? `${text.slice(0, EXCERPT.lineCharacters).toWellFormed()}…`
    : text;
