// Who reads which part of a change that is too large to read well at once.
import { answerOf, faultOf, type Slot } from "../core/batch.ts";
import type { Part } from "../core/call.ts";
import { seated, seatOf } from "../core/proceeding.ts";
import type { Seat } from "../core/seat.ts";
import { addSizes } from "../core/text_size.ts";
import type { Diff, DiffPiece } from "../core/workspace.ts";
import { active, type Meeting } from "../meeting/state.ts";
import { filesReadBy, piecesReadBy } from "./coverage.ts";
import { fullness, pack, type Packed, type Reader } from "./packing.ts";
import { partRoom, READERS_NEEDED, type ReviewMaterial, splitDiff } from "./part_room.ts";
import { diffToSearch } from "./recall.ts";

/** The search, and one more try at what it left unread. Resuming allows as many again. */
const ROUNDS = 2;

const readersOf = (material: ReviewMaterial, seats: Seat[]): Reader[] =>
  seats.map((seat) => ({ seat, room: partRoom(material, seat) }));

/** The parts of a change that nobody has begun to read. */
export function planParts(material: ReviewMaterial, pieces: DiffPiece[], seats: Seat[]): Packed[] {
  const readers = readersOf(material, seats);
  return withEveryone(pack(pieces, [...pieces.keys()], readers), pieces, readers);
}

/** Every member searches something, as it has a seat to earn. */
function withEveryone(parts: Packed[], pieces: DiffPiece[], readers: Reader[]): Packed[] {
  const busy = new Set(parts.flatMap((part) => part.readers.map(({ seat }) => seat.id)));
  for (const reader of readers.filter(({ seat }) => !busy.has(seat.id))) {
    const [fitting] = parts.filter(({ size }) => fullness([reader], size) <= 1)
      .sort((a, b) => a.readers.length - b.readers.length);
    if (fitting) fitting.readers = [...fitting.readers, reader];
    else parts.push(pack(pieces, [...pieces.keys()], [reader])[0]);
  }
  return parts;
}

/** Gives each file that lacks a reader to the member with the least of it left, and no failure at it. */
function mendingParts(meeting: Meeting, diff: Diff, pieces: DiffPiece[], seats: Seat[]): Packed[] {
  const finished = seated(meeting).map(({ id }) => filesReadBy(meeting, id, diff));
  const members = readersOf(meeting, seats).map((reader) => ({
    reader,
    read: piecesReadBy(meeting, reader.seat.id, diff),
    failed: new Set(
      meeting.entries.filter(({ kind, by }) => kind === "failure" && by === reader.seat.id)
        .flatMap(({ part }) => part?.pieces ?? []),
    ),
    files: filesReadBy(meeting, reader.seat.id, diff),
    due: [] as number[],
  }));
  for (const [path, own] of Map.groupBy(pieces.keys(), (at) => pieces[at].path)) {
    const lacking = READERS_NEEDED - finished.filter((files) => files.has(path)).length;
    const offers = members.filter(({ files }) => !files.has(path)).map((member) => ({
      member,
      left: own.filter((at) => !member.read.has(at)),
      failed: Number(own.some((at) => member.failed.has(at))),
    })).sort((a, b) => a.left.length - b.left.length || a.failed - b.failed);
    for (const { member, left } of offers.slice(0, Math.max(0, lacking))) member.due.push(...left);
  }
  return members.flatMap(({ reader, due }) => pack(pieces, due, [reader]));
}

/** A part that was packed before its reader turned out to be smaller. */
function isOutgrown(meeting: Meeting, slot: Slot): boolean {
  const pieces = diffToSearch(meeting)?.pieces;
  if (!pieces || !slot.part || slot.part.pieces.length < 2) return false;
  if (answerOf(slot) || faultOf(slot).kind !== "unfit") return false;
  const size = slot.part.pieces.map((at) => pieces[at].size).reduce(addSizes);
  return fullness(readersOf(meeting, [seatOf(meeting, slot.seat)]), size) > 1;
}

/** An outgrown part is nobody's failure: it is cut again, in a round that does not count. */
export function withoutOutgrown<Move>(meeting: Meeting, slots: Slot<Move>[]): Slot<Move>[] {
  const kept = slots.filter((slot) => !isOutgrown(meeting, slot));
  if (kept.length < slots.length) meeting.partRounds--;
  return kept;
}

/** The calls that the search still needs, or null. */
export function partsDue(meeting: Meeting): { seats: string[]; parts: Part[] } | null {
  const diff = splitDiff(meeting);
  if (!diff?.pieces || meeting.partRounds >= ROUNDS) return null;
  const { pieces } = diff;
  const standings = active(meeting);
  const seats = standings.map(({ seat }) => seatOf(meeting, seat));
  const unopened = seats.filter((_, at) => !standings[at].opened);
  const begun = seated(meeting).some(({ id }) =>
    filesReadBy(meeting, id, diff).size || piecesReadBy(meeting, id, diff).size
  );
  const packed = begun
    ? withEveryone(mendingParts(meeting, diff, pieces, seats), pieces, readersOf(meeting, unopened))
    : planParts(meeting, pieces, seats);
  const calls = packed.flatMap(({ readers, pieces }, at) =>
    readers.map(({ seat }) => ({ seat: seat.id, part: { number: at + 1, pieces } }))
  );
  if (!calls.length) return null;
  return { seats: calls.map(({ seat }) => seat), parts: calls.map(({ part }) => part) };
}
