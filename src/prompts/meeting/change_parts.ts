// What a member is sent of a change that is read in parts: its part, or the code that findings concern.
import phrases from "../../../data/prompts/meeting/reading.json" with { type: "json" };
import { plural } from "../../lib/format.ts";
import type { Part } from "../../rules/core/call.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { tokensFor } from "../../rules/core/text_size.ts";
import type { Diff, DiffPiece } from "../../rules/core/workspace.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import { askedOf, NO_DUTIES, openFindings } from "../../rules/review/duties.ts";
import type { KeptFinding } from "../../rules/review/ledger.ts";
import { holdsWhole, listRoom, splitDiff } from "../../rules/review/part_room.ts";
import { folderOf } from "../../rules/review/related_files.ts";
import { fill, frame, lines } from "../markup.ts";
import { type Block, block } from "../materials.ts";
import { estimateTokens } from "../prompt.ts";
import { ledgerText } from "../review/ledger_text.ts";
import { opensFiles, type Situation } from "./tail.ts";
import { diffToSearch } from "../../rules/review/recall.ts";

const OF = "the change under review";
const MOST_LIST_CHARACTERS = 6000;
/** Of the room that the findings leave in a prompt. The entries and tools need the rest. */
const EXCERPT_SHARE = 1 / 2;
const LEAST_LINE_CHARACTERS = 100;

interface CutDiff {
  /** As it was kept, which is what the pieces' offsets are in. */
  text: string;
  pieces: DiffPiece[];
}

/** A piece that does not follow its neighbour gets the file's name and its line numbers. */
function joined({ text, pieces }: CutDiff, chosen: number[]): string {
  return chosen.map((at, place) => {
    const { path, start, end, oldLine, newLine } = pieces[at];
    const own = text.slice(start, end);
    const sameFile = pieces[chosen[place - 1]]?.path === path;
    if (sameFile && chosen[place - 1] === at - 1) return own;
    const ended = !place || text[pieces[chosen[place - 1]].end - 1] === "\n";
    const name = JSON.stringify(path);
    return lines(
      !ended && " …",
      !sameFile && !own.startsWith("diff --git ") && fill(phrases.fromWithin, { name }),
      !own.startsWith("@@") && (oldLine || newLine) && `@@ -${oldLine} +${newLine} @@`,
      own,
    );
  }).join("");
}

/** The files or, if they are too many to name, their folders. */
function contents(pieces: DiffPiece[], chosen: number[], characters: number): string {
  const paths = [...new Set(chosen.map((at) => pieces[at].path))];
  const files = paths.join(", ");
  if (files.length <= characters) return files;
  const folders = [...new Set(paths.map((path) => folderOf(path) || "./"))].join(", ");
  const more = folders.length > characters ? "…" : "";
  return `${plural(paths.length, "file")} in ${folders.slice(0, characters).toWellFormed()}${more}`;
}

/** The nearest parts, as many as the room allows, and what members have read before. */
function otherParts({ batch }: Meeting, pieces: DiffPiece[], seat: Seat, own: Part): string {
  const room = Math.min(MOST_LIST_CHARACTERS, listRoom(seat));
  const parts = new Map(batch?.slots.flatMap(({ part }) => part ? [[part.number, part]] : []));
  const others = [...parts.values()].filter(({ number }) => number !== own.number);
  const distance = ({ number }: Part) => Math.abs(number - own.number);
  const listed = others.toSorted((a, b) => distance(a) - distance(b))
    .slice(0, room / LEAST_LINE_CHARACTERS).sort((a, b) => a.number - b.number);
  const inParts = new Set([...parts.values()].flatMap((part) => part.pieces));
  const read = [...pieces.keys()].filter((at) => !inParts.has(at));
  const each = room / (listed.length + 1);
  return lines(
    ...listed.map((part) => `Part ${part.number}: ${contents(pieces, part.pieces, each)}`),
    others.length > listed.length && `And ${plural(others.length - listed.length, "more part")}.`,
    read.length && `Read already: ${contents(pieces, read, each)}`,
  );
}

const pathsOf = ({ pieces }: CutDiff, chosen: number[]): Set<string> =>
  new Set(chosen.map((at) => pieces[at].path));

function partBlock(meeting: Meeting, diff: CutDiff, seat: Seat, part: Part): Block {
  return block(lines(
    frame("diff", { of: OF, part: part.number }, joined(diff, part.pieces)),
    frame(
      "diff",
      { of: "the other parts", shown: "names only" },
      otherParts(meeting, diff.pieces, seat, part),
    ),
  ));
}

/** The piece that holds each finding, and then its neighbours, as far as `tokens` allow. */
function excerpts(diff: CutDiff, seat: Seat, findings: KeptFinding[], tokens: number) {
  const { pieces } = diff;
  const byFile = Map.groupBy(pieces.keys(), (at) => pieces[at].path);
  const holders = findings.flatMap(({ raised: { file, line, found } }) => {
    const side = found.deleted ? "oldLine" : "newLine";
    return byFile.get(file)?.findLast((at) => pieces[at][side] <= (found.line ?? line ?? 0)) ?? [];
  });
  const neighbours = holders.flatMap((at) =>
    [at - 1, at + 1].filter((near) => pieces[near]?.path === pieces[at].path)
  );
  let left = tokens;
  const chosen = [...new Set([...holders, ...neighbours])]
    .filter((at) => (left -= tokensFor(seat, pieces[at].size)) >= 0).sort((a, b) => a - b);
  const all = contents(pieces, [...pieces.keys()], Math.min(MOST_LIST_CHARACTERS, listRoom(seat)));
  const body = lines(`The whole change: ${all}`, joined(diff, chosen));
  const unshown = holders.filter((at) => !chosen.includes(at)).length;
  return {
    block: block(frame("diff", { of: OF, shown: "only the code that findings concern" }, body)),
    paths: pathsOf(diff, chosen),
    unread: unshown
      ? [`the code around ${plural(unshown, "finding")} did not fit its context`]
      : [],
  };
}

/** Those that the member must rule on or answer for or, if it owes nothing, all that stand. */
function concerning(meeting: Meeting, { seat, step }: Situation): KeptFinding[] {
  const { rule, answer } = step === "draft" ? NO_DUTIES : askedOf(meeting, seat.id);
  const asked = new Set([...rule, ...answer]);
  return openFindings(meeting.ledger).filter(({ id }) => !asked.size || asked.has(id));
}

/** What stands in place of the change's whole diff, or null where that is to be sent. */
export function shareOfChange(
  meeting: Meeting,
  texts: Map<string, { text: string; asKept?: string; path: string }>,
  situation: Situation,
  room: number,
): { diff: Diff; block: Block; notes: string[]; unread: string[]; paths: Set<string> } | null {
  const { seat, step, part } = situation;
  const diff = diffToSearch(meeting);
  const kept = diff && texts.get(diff.name);
  if (!meeting.review || !diff?.pieces || !diff.size || !kept) return null;
  const fits = !splitDiff(meeting) && holdsWhole(meeting, diff.size, seat);
  if (!part && (fits || step === "opening")) return null;
  const cut = { text: kept.asKept ?? kept.text, pieces: diff.pieces };
  const whole = opensFiles(meeting, seat) ? [fill(phrases.wholeDiff, { path: kept.path })] : [];
  if (part) {
    const notes = [fill(phrases.part, { number: part.number }), ...whole];
    return {
      diff,
      block: partBlock(meeting, cut, seat, part),
      notes,
      unread: [],
      paths: pathsOf(cut, part.pieces),
    };
  }
  const tokens = (room - estimateTokens(ledgerText(meeting, step, seat), seat)) * EXCERPT_SHARE;
  const notes = [phrases.excerpts, ...whole];
  return { diff, notes, ...excerpts(cut, seat, concerning(meeting, situation), tokens) };
}
