// A meeting's searchable text is cut into segments of one size, and kept in the meeting's own folder.
import { join } from "node:path";
import { asRead } from "../../lib/markdown_marks.ts";
import { giveWay } from "../../lib/queue.ts";
import type { Passage } from "../../rules/core/outline.ts";
import { makeFolder, remove } from "../../store/files.ts";
import { foldPieces, LONGEST_TERM, type Piece, tidy } from "./text.ts";

const SEGMENT_LENGTH = 32_000;
/** A term is reported where it first stands, so the brief and the answer come first. */
const FIELD_ORDER: Passage["field"][] = ["brief", "answer", "members", "transcript", "documents"];
const rank = (passage: Passage): number => FIELD_ORDER.indexOf(passage.field);

export interface Segment {
  folded(): string;
  pieces(): Piece[];
}

export function segmentOf(pieces: Piece[]): Segment {
  let folded: string | undefined;
  return { folded: () => folded ??= foldPieces(pieces), pieces: () => pieces };
}

/** Tidies a stretch at a time, cut before a character that cannot combine with the one before. */
function* tidyStretches(text: string): Generator<string> {
  const standsAlone = /[^\s\p{M}\p{Lm}\u1160-\u11ff]/gu;
  for (let start = 0, end; start < text.length; start = end) {
    standsAlone.lastIndex = start + SEGMENT_LENGTH;
    end = standsAlone.exec(text)?.index ?? text.length;
    yield tidy(asRead(text.slice(start, end)));
  }
}

/** A passage that is cut repeats its last stretch on the next segment, so no term is split. */
export async function* cutSegments(passages: Passage[]): AsyncGenerator<Piece[]> {
  let pieces: Piece[] = [];
  let room: number = SEGMENT_LENGTH;
  for (const { text, ...where } of passages.toSorted((a, b) => rank(a) - rank(b))) {
    let rest = "";
    for (const stretch of tidyStretches(text)) {
      rest += stretch;
      while (rest.length > room) {
        if (room > LONGEST_TERM) {
          pieces.push({ ...where, text: rest.slice(0, room) });
          rest = rest.slice(room - LONGEST_TERM);
        }
        yield pieces;
        await giveWay();
        pieces = [];
        room = SEGMENT_LENGTH;
      }
    }
    pieces.push({ ...where, text: rest });
    room -= rest.length + 1;
  }
  yield pieces;
}

const segmentsIn = (folder: string): string => join(folder, "search");

export async function clearSegments(folder: string): Promise<void> {
  await remove(segmentsIn(folder));
  await makeFolder(segmentsIn(folder));
}

export async function writeSegment(
  folder: string,
  number: number,
  segment: Segment,
): Promise<void> {
  const path = join(segmentsIn(folder), String(number));
  await Promise.all([
    Deno.writeTextFile(`${path}.txt`, segment.folded()),
    Deno.writeTextFile(`${path}.json`, JSON.stringify(segment.pieces())),
  ]);
}

/** Reads on demand, and throws if a file is lost or is not of the length that was written. */
export function storedSegment(folder: string, number: number, length: number): Segment {
  const read = (extension: string) =>
    Deno.readTextFileSync(`${folder}/search/${number}.${extension}`);
  let folded: string | undefined;
  let pieces: Piece[] | undefined;
  return {
    folded() {
      folded ??= read("txt");
      if (folded.length !== length) throw new Error("A segment of the search index is damaged");
      return folded;
    },
    pieces: () => pieces ??= JSON.parse(read("json")) as Piece[],
  };
}
