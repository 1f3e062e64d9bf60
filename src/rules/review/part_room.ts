// How much of a change a member reads in one call, and whether the change must be split.
import { imagesFor, type Pictured, tokensOfImages } from "../core/images.ts";
import { seatOf } from "../core/proceeding.ts";
import type { Convention } from "../core/project_file.ts";
import type { Seat } from "../core/seat.ts";
import { type TextSize, tokensFor } from "../core/text_size.ts";
import type { Diff } from "../core/workspace.ts";
import { debaters, type Meeting } from "../meeting/state.ts";
import { diffToSearch } from "./recall.ts";

export const READERS_NEEDED = 2;
/** Models miss more in a longer change, whatever their context holds. */
const PART_TOKENS = 50_000;
const LEAST_TOKENS = 1200;
/** The rules, the tail and the list of the other parts. */
const WORDING_TOKENS = 3000;
/** Of a context. The rest is for the reply. */
const PROMPT_SHARE = 3 / 4;
/** Of the room in a prompt. A member with tools reads on in the rest. */
const PART_SHARE = { withTools: 2 / 3, without: 0.9 };

/** What every prompt of a review holds. */
export interface ReviewMaterial {
  brief: string;
  documents: (Pictured & { characters: number })[];
  workspace: { change: { messages?: string } | null; conventions?: Convention[] } | null;
}

/** The characters that a list may take in a prompt, so that a small context is not filled by it. */
export const listRoom = ({ contextTokens }: Seat): number => Math.floor(contextTokens / 8);

/** The characters of a project's conventions that a prompt may hold. */
export const conventionsRoom = (seat: Seat): number => Math.min(32_000, 2 * listRoom(seat));

export const conventionsSize = (conventions: Convention[] | undefined, seat: Seat): number =>
  Math.min(
    conventionsRoom(seat),
    (conventions ?? []).reduce((sum, { text }) => sum + text.length, 0),
  );

function freeTokens({ brief, documents, workspace }: ReviewMaterial, seat: Seat): number {
  const messages = Math.min(listRoom(seat), workspace?.change?.messages?.length ?? 0);
  const pictures = tokensOfImages(imagesFor(seat, documents));
  const words = brief.length + messages + conventionsSize(workspace?.conventions, seat);
  const free = seat.contextTokens * PROMPT_SHARE - WORDING_TOKENS - pictures - words / 3;
  // Beside a large change, documents are cut to half of the room.
  const attached = documents.reduce((sum, { characters }) => sum + characters / 3, 0);
  return free - Math.min(attached, free / 2);
}

/** In the seat's own count of tokens. */
export function partRoom(material: ReviewMaterial, seat: Seat): number {
  const share = seat.tools === "none" ? PART_SHARE.without : PART_SHARE.withTools;
  return Math.max(LEAST_TOKENS, Math.min(PART_TOKENS, freeTokens(material, seat) * share));
}

export const holdsWhole = (material: ReviewMaterial, size: TextSize, seat: Seat): boolean =>
  tokensFor(seat, size) <= Math.max(LEAST_TOKENS, freeTokens(material, seat));

export function needsParts(material: ReviewMaterial, size: TextSize, seats: Seat[]): boolean {
  const holders = seats.filter((seat) => holdsWhole(material, size, seat));
  return size.tokens > PART_TOKENS || holders.length < READERS_NEEDED;
}

/** The diff under review, if the present members are to read it in parts. */
export function splitDiff(meeting: Meeting): Diff | null {
  const diff = diffToSearch(meeting);
  if (!meeting.review || !diff?.pieces || !diff.size) return null;
  const seats = debaters(meeting).map(({ seat }) => seatOf(meeting, seat));
  return needsParts(meeting, diff.size, seats) ? diff : null;
}
