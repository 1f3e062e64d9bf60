// What members were given to judge, and which of them read it. It goes by what Moot sent and what
// tools returned, as each reply records them, and never by a member's own account.
import { plural, someNames } from "../../lib/format.ts";
import type { FilesRead, Part } from "../core/call.ts";
import { nameOf, seated } from "../core/proceeding.ts";
import { type Advice, advice, flag } from "../core/refusal.ts";
import type { Diff } from "../core/workspace.ts";
import { ballotsOf, draftOf, type Meeting } from "../meeting/state.ts";
import { keptBackGap, withheldFindingsGap } from "./exclusion_gaps.ts";
import { READERS_NEEDED, splitDiff } from "./part_room.ts";
import { diffToSearch, recallOf } from "./recall.ts";

export interface FileCoverage {
  path: string;
  /** The seats that were sent it whole, or read it whole. */
  readBy: string[];
  /** Why no member was expected to read it, or null. */
  skipped: string | null;
  /** The earlier review that covers it: all of it, or all but what has changed since. */
  carried?: { review: string; whole: boolean };
}

function readsOf({ entries }: Meeting, seat: string, diff: Diff | null): FilesRead[] {
  const reads = entries.filter(({ by }) => by === seat).flatMap(({ read }) => read ?? []);
  return reads.filter((read) => read.diff === (diff?.sha256 ?? null));
}

export const piecesReadBy = (meeting: Meeting, seat: string, diff: Diff | null): Set<number> =>
  new Set(readsOf(meeting, seat, diff).flatMap(({ pieces }) => pieces ?? []));

/** The files that a seat has read, of a diff or, given null, of the folder. */
export function filesReadBy(meeting: Meeting, seat: string, diff: Diff | null): Set<string> {
  const sent = piecesReadBy(meeting, seat, diff);
  const pieces = sent.size && diff?.pieces || [];
  const unfinished = new Set(pieces.filter((_, at) => !sent.has(at)).map(({ path }) => path));
  return new Set([
    ...readsOf(meeting, seat, diff).flatMap(({ files }) => files),
    ...pieces.map(({ path }) => path).filter((path) => !unfinished.has(path)),
  ]);
}

/** Leaves out what the record already has, so that a long list of files is stored once. */
export function newlyRead(
  meeting: Meeting,
  seat: string,
  diff: Diff | null,
  files: string[],
): FilesRead[] {
  const known = filesReadBy(meeting, seat, diff);
  const fresh = [...new Set(files)].filter((file) => !known.has(file));
  return fresh.length ? [{ diff: diff?.sha256 ?? null, files: fresh }] : [];
}

export const partRead = (meeting: Meeting, { pieces }: Part): FilesRead[] => [
  { diff: diffToSearch(meeting)?.sha256 ?? null, files: [], pieces },
];

/** The files that have a section in the diff as members are sent it. */
export function unskippedFiles({ files, skipped = [] }: Pick<Diff, "files" | "skipped">): string[] {
  const paths = new Set(skipped.map(({ path }) => path));
  return files.filter((path) => !paths.has(path));
}

export function shownFiles(diff: Pick<Diff, "files" | "skipped" | "withheld">): string[] {
  const hidden = new Set(diff.withheld);
  return unskippedFiles(diff).filter((path) => !hidden.has(path) && !hidden.has(`${path}/`));
}

export function coverageOf(meeting: Meeting, diff: Diff): FileCoverage[] {
  const { review, update } = recallOf(meeting) ?? {};
  const files = readersOf(meeting, diff);
  if (!review || !update || diff.name !== meeting.workspace?.change?.diff.name) return files;
  const searched = new Map(readersOf(meeting, update.diff).map((file) => [file.path, file.readBy]));
  const before = new Map(update.carried.map((file) => [file.path, file.readBy]));
  return files.map(({ path, skipped }) => ({
    path,
    readBy: searched.get(path) ?? before.get(path) ?? [],
    skipped,
    ...before.has(path) && { carried: { review, whole: !searched.has(path) } },
  }));
}

function readersOf(meeting: Meeting, diff: Diff): FileCoverage[] {
  const reads = meeting.seats.map(({ id }) => ({ id, files: filesReadBy(meeting, id, diff) }));
  return [
    ...shownFiles(diff).map((path) => ({
      path,
      readBy: reads.filter(({ files }) => files.has(path)).map(({ id }) => id),
      skipped: null,
    })),
    ...(diff.skipped ?? []).map(({ path, reason }) => ({ path, readBy: [], skipped: reason })),
    ...diff.withheld.map((path) => ({ path, readBy: [], skipped: "its content was not shown" })),
  ];
}

/** Every file of the change under review, or those of a whole folder that anyone read. */
export function reviewCoverage(meeting: Meeting): FileCoverage[] {
  const diff = meeting.workspace?.change?.diff;
  if (diff) return coverageOf(meeting, diff);
  const reads = meeting.seats.flatMap(({ id }) =>
    [...filesReadBy(meeting, id, null)].map((path) => ({ path, id }))
  );
  return [...Map.groupBy(reads, ({ path }) => path)].map(([path, readers]) => (
    { path, readBy: readers.map(({ id }) => id), skipped: null }
  ));
}

/** A line for each reason. */
export function skippedLines({ workspace }: Meeting): string[] {
  const byReason = Map.groupBy(workspace?.change?.diff.skipped ?? [], ({ reason }) => reason);
  return [...byReason].map(([reason, files]) =>
    `Skipped (${reason}): ${someNames(files.map(({ path }) => path))}`
  );
}

export function filesLeftFor(meeting: Meeting, seat: string, diff: Diff): string[] {
  const read = filesReadBy(meeting, seat, diff);
  return shownFiles(diff).filter((path) => !read.has(path));
}

/** A review with no change is of the whole folder. */
export const reviewsFolder = ({ review, workspace }: Meeting): boolean =>
  review && !!workspace && !workspace.change;

/** What could close a gap: resuming as it is, resuming with a change, or only another meeting. */
export type WayForward = "resume" | "adjust" | "none";

export interface Gap extends Advice {
  /** The seats that could close it by reading. */
  readers: string[];
  wayForward: WayForward;
}

/** The seats to ask again, so that they can read what is missing. */
export const seatsWithReadingLeft = (meeting: Meeting): string[] => [
  ...new Set(unreadGaps(meeting).flatMap(({ readers }) => readers)),
];

/** What keeps the material from counting as read. */
export function unreadGaps(meeting: Meeting): Gap[] {
  const change = meeting.workspace?.change?.diff;
  const candidate = draftOf(meeting)?.commit?.diff;
  const members = seated(meeting).map(({ id }) => id);
  // A missing ballot is a gap of its own.
  const voted = ballotsOf(meeting).map(({ by }) => by);
  const searched = diffToSearch(meeting);
  const needed = Math.min(READERS_NEEDED, voted.length);
  return [
    reviewsFolder(meeting) && folderGap(meeting, members),
    change && (lasting(keptBackGap(meeting)) ?? unshownGap(change)),
    lasting(withheldFindingsGap(meeting)),
    searched &&
    diffGap(meeting, searched, { seats: members, needed: READERS_NEEDED, noun: "member" }),
    candidate && diffGap(meeting, candidate, { seats: voted, needed, noun: "voter" }),
  ].filter((gap) => !!gap);
}

const lasting = (said: Advice | null): Gap | null =>
  said && { ...said, readers: [], wayForward: "none" };

function folderGap(meeting: Meeting, seats: string[]): Gap | null {
  if (seats.some((seat) => filesReadBy(meeting, seat, null).size)) return null;
  return { ...advised("No member read any file whole.", meeting, seats, 1), readers: seats };
}

function unshownGap(diff: Diff): Gap | null {
  // Adding a submodule also writes its address in .gitmodules, which says nothing of its code.
  const skipped = diff.skipped?.map(({ path }) => path) ?? [];
  const unshown = [...skipped, ...diff.withheld];
  if (!unshown.length || shownFiles(diff).some((path) => path !== ".gitmodules")) return null;
  const folders = diff.withheld.filter((path) => path.endsWith("/"));
  const include = flag("include");
  const read = flag("read");
  const message = [
    `Members were shown nothing of this change: ${someNames(unshown)}.`,
    skipped.length && `To have a skipped file read, review again with ${read.message}.`,
    folders.length &&
    "Review another repository in its own folder: its changes, or all of it with the bugs playbook.",
    folders.length < diff.withheld.length &&
    `To send a withheld file, review again with ${include.message}. A binary file is for you to check.`,
  ].filter(Boolean).join(" ");
  const remedies = [include, read].flatMap(({ remedies = [] }) => remedies);
  return lasting({ message, remedies });
}

function diffGap(
  meeting: Meeting,
  diff: Diff,
  { seats, needed, noun }: { seats: string[]; needed: number; noun: "member" | "voter" },
): Gap | null {
  const expected = coverageOf(meeting, diff).filter(({ skipped }) => !skipped);
  const unread = expected
    .filter(({ readBy }) => readBy.filter((seat) => seats.includes(seat)).length < needed);
  if (!unread.length) return null;
  const share = `${unread.length} of ${plural(expected.length, "changed file")}`;
  const who = needed === 1 ? `The ${noun} did not read` : `Fewer than two ${noun}s read`;
  const cause = `${who} ${share} whole: ${someNames(unread.map(({ path }) => path))}.`;
  if (diff === splitDiff(meeting)) {
    const message = `${cause} Resume, and only what is left is read.`;
    return { message, readers: [], wayForward: "resume" };
  }
  return {
    ...advised(cause, meeting, seats, needed),
    readers: seats.filter((seat) => unread.some(({ readBy }) => !readBy.includes(seat))),
  };
}

function advised(cause: string, meeting: Meeting, seats: string[], needed: number) {
  const gap = (wayForward: WayForward, how: Advice) => ({ ...advice`${cause} ${how}`, wayForward });
  const readOnly = advice`${flag("level")} read-only`;
  const withoutTools = meeting.seats.filter(({ id, tools }) =>
    seats.includes(id) && tools === "none"
  );
  if (seats.length - withoutTools.length < needed && withoutTools.length) {
    const level = meeting.settings.level === "talk" ? advice` and ${readOnly}` : "";
    const names = withoutTools.map(({ id }) => nameOf(meeting, id)).join(", ");
    const how = advice`Resume with ${flag("replace")}${level}, seating members that can.`;
    return gap("adjust", advice`${names} cannot open files. ${how}`);
  }
  return meeting.settings.level === "talk"
    ? gap("adjust", advice`Resume with ${readOnly}, so that members can open files.`)
    : gap("resume", advice`Resume, and members are asked to read what is left.`);
}

/** What each member that was sent a diff cut short has still not opened. */
export function leftByMembers(meeting: Meeting): string[] {
  const change = diffToSearch(meeting);
  const candidate = draftOf(meeting)?.commit?.diff;
  const heard = seated(meeting).map(({ id }) => id).filter((seat) =>
    meeting.entries.some(({ by, kind, session }) =>
      by === seat && kind !== "failure" && session === meeting.session
    )
  );
  const linesFor = (diff: Diff, seats: string[]) =>
    seats.flatMap((seat) => {
      const left = filesLeftFor(meeting, seat, diff);
      if (!left.length) return [];
      const files = someNames(left, 200);
      return `${
        nameOf(meeting, seat)
      }: the diff did not fit its context, and it did not read ${files}`;
    });
  return [
    ...change && !splitDiff(meeting) ? linesFor(change, heard) : [],
    ...candidate ? linesFor(candidate, ballotsOf(meeting).map(({ by }) => by)) : [],
  ];
}
