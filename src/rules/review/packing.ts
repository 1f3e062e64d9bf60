// Packs a change's pieces into parts that fit their readers, keeping related files together.
import type { Seat } from "../core/seat.ts";
import { addSizes, NO_TEXT, type TextSize, tokensFor } from "../core/text_size.ts";
import type { DiffPiece } from "../core/workspace.ts";
import { READERS_NEEDED } from "./part_room.ts";
import { relatedFiles } from "./related_files.ts";

export interface Reader {
  seat: Seat;
  /** The tokens that its part may have. */
  room: number;
}

export interface Packed {
  readers: Reader[];
  pieces: number[];
  size: TextSize;
}

interface Bundle {
  kind: "folder" | "group" | "file" | "piece";
  pieces: number[];
  size: TextSize;
  within: Bundle[];
}

const bundle = (kind: Bundle["kind"], within: Bundle[]): Bundle => ({
  kind,
  within,
  pieces: within.flatMap(({ pieces }) => pieces),
  size: within.map(({ size }) => size).reduce(addSizes, NO_TEXT),
});

function bundles(all: DiffPiece[], chosen: number[]): Bundle[] {
  const byFile = Map.groupBy(chosen, (at) => all[at].path);
  const piece = (at: number): Bundle => (
    { kind: "piece", pieces: [at], size: all[at].size, within: [] }
  );
  const file = (path: string) => bundle("file", byFile.get(path)?.map(piece) ?? []);
  return relatedFiles([...byFile.keys()]).map((groups) =>
    bundle("folder", groups.map((paths) => bundle("group", paths.map(file))))
  );
}

/** The share of the tightest reader's room that this takes. */
export const fullness = (readers: Reader[], size: TextSize): number =>
  Math.max(...readers.map(({ seat, room }) => tokensFor(seat, size) / room));

const firstFile = (next: Bundle): Bundle => next.kind === "file" ? next : firstFile(next.within[0]);

/** Each part goes to the two readers with the fewest so far, or to the one if there is only one. */
export function pack(all: DiffPiece[], chosen: number[], readers: Reader[]): Packed[] {
  const stack = bundles(all, chosen).reverse();
  const parts: Packed[] = [];
  const calls = new Map(readers.map((reader) => [reader, 0]));

  function readersFor(next: Bundle): Reader[] {
    // A file counts as read only by a member that has read all of it.
    if (next.kind === "piece") return parts[parts.length - 1].readers;
    const idlest = readers.toSorted((a, b) => Number(calls.get(a)) - Number(calls.get(b)));
    const cramped = (reader: Reader) =>
      fullness([reader], firstFile(next).size) > 1 ? 1 / reader.room : 0;
    return idlest.sort((a, b) => cramped(a) - cramped(b)).slice(0, READERS_NEEDED);
  }

  while (stack.length) {
    const part: Packed = {
      readers: readersFor(stack[stack.length - 1]),
      pieces: [],
      size: NO_TEXT,
    };
    fill(part, stack);
    for (const reader of part.readers) calls.set(reader, Number(calls.get(reader)) + 1);
    parts.push(part);
  }
  return parts;
}

function fill(part: Packed, stack: Bundle[]): void {
  for (let next = stack.pop(); next; next = stack.pop()) {
    const size = addSizes(part.size, next.size);
    const empty = !part.pieces.length;
    const halfFull = fullness(part.readers, part.size) >= 1 / 2;
    if (fullness(part.readers, size) <= 1 || empty && next.kind === "piece") {
      part.pieces.push(...next.pieces);
      part.size = size;
    } else if (empty || next.kind === "folder" && !halfFull) {
      for (const inner of next.within.toReversed()) stack.push(inner);
    } else return void stack.push(next);
  }
}
