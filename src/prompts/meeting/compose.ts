// Lays out one member's prompt, and makes it fit that member's context.
import rules from "../../../data/prompts/meeting/rules.md" with { type: "text" };
import reviewRules from "../../../data/prompts/review/rules.md" with { type: "text" };
import { tokensOfImages } from "../../rules/core/images.ts";
import { type Advice } from "../../rules/core/refusal.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { Diff } from "../../rules/core/workspace.ts";
import { type Entry, isSpoken } from "../../rules/meeting/entries.ts";
import { leftOutWarning } from "../../rules/meeting/left_out.ts";
import {
  draftOf,
  type Meeting,
  openCommit,
  openObjections,
  visibleEntries,
} from "../../rules/meeting/state.ts";
import { type Block, block, promptRoom, tokensOf, tooSmall } from "../materials.ts";
import { MOST_CHARACTERS_PER_TOKEN } from "../measure.ts";
import type { Prompt, PromptImage } from "../prompt.ts";
import { shareOfChange } from "./change_parts.ts";
import { conventionsFor } from "./conventions.ts";
import { diffOpening, preamble, wholeDiff } from "./preamble.ts";
import { readingNotes, type SentDiff, sentInPart, sentWhole } from "./sent_diffs.ts";
import { opensFiles, type Situation, tail } from "./tail.ts";
import { entryBlock, type Extent } from "./transcript.ts";
import { diffToSearch } from "../../rules/review/recall.ts";

const RULES = block(rules.trim());
const REVIEW_RULES = block(reviewRules.trim());
/** Old entries shrink a quarter of the context at a time, so that the cache seldom breaks. */
const SHRINK_SHARE = 1 / 4;
/** What a diff that does not fit may take of the room. The rest is for the debate and for reading on. */
const DIFF_SHARES = [1 / 2, 1 / 8];

export interface Materials {
  documents: Block[];
  /** The documents that came with an owner's message, by its entry. */
  enclosed?: Map<string, Block[]>;
  images?: PromptImage[];
  /** The change under review and the candidate's diff, by name. */
  diffs: Map<string, { text: string; asKept?: string; path: string }>;
}

export type Composed =
  | { prompt: Prompt; tokens: number; unread: string[]; sent: SentDiff[]; unfit?: undefined }
  | { unfit: Advice };

interface Layout {
  blocks: Block[];
  extents: Set<Extent>;
}

export function diffsInPlay(meeting: Meeting): Diff[] {
  const candidate = openCommit(meeting)?.diff;
  return [diffToSearch(meeting), candidate].filter((diff) => diff !== undefined);
}

/** Voters judge the commit, so they must know what the implementer's report may wrongly count in. */
function leftOutNotes(meeting: Meeting): string[] {
  const warning = leftOutWarning(openCommit(meeting) ?? {});
  return warning ? [warning] : [];
}

export function compose(meeting: Meeting, materials: Materials, situation: Situation): Composed {
  const { seat, step } = situation;
  const system = meeting.review ? REVIEW_RULES : RULES;
  const { images } = materials;
  const room = promptRoom(seat, meeting.settings.maxOutput) - tokensOfImages(images);
  const entries = visibleEntries(meeting, step).filter(isSpoken);
  const shared = [preamble(meeting), ...materials.documents];
  const enclosed = entries.flatMap(({ id }) => materials.enclosed?.get(id) ?? []);
  const ofAll = conventionsFor(meeting, seat);
  const free = room - tokensOf(seat, [system, ...shared, ...enclosed, ...ofAll.blocks]);
  const change = shareOfChange(meeting, materials.diffs, situation, free);
  const conventions = change ? conventionsFor(meeting, seat, change.paths) : ofAll;
  const fixed = [...shared, ...conventions.blocks];
  const diffs = diffsInPlay(meeting).filter((diff) => diff !== change?.diff).map((diff) => ({
    diff,
    ...materials.diffs.get(diff.name)!,
  }));
  const leftOut = leftOutNotes(meeting);

  const canOpen = opensFiles(meeting, seat);

  function attempt(sent: SentDiff[]): Composed | null {
    const notes = canOpen ? readingNotes(meeting, seat.id, sent) : [];
    const ending = block(
      tail(meeting, {
        ...situation,
        notes: [...situation.notes, ...leftOut, ...change?.notes ?? [], ...notes],
      }),
    );
    const sentBlocks = sent.map(({ diff, text, characters }) => {
      const of = diff === diffToSearch(meeting) ? "the change under review" : "the candidate";
      return characters === text.length
        ? wholeDiff(of, text)
        : diffOpening(of, diff, text, characters - 1);
    });
    const diffBlocks = change ? [change.block, ...sentBlocks] : sentBlocks;
    const used = tokensOf(seat, [system, ...fixed, ...enclosed, ...diffBlocks, ending]);
    const layout = fitEntries(meeting, seat, entries, room - used, room * SHRINK_SHARE);
    if (!layout) return null;
    const blocks = [...fixed, ...placeDiffs(meeting, entries, layout.blocks, diffBlocks)];
    // They follow their message, so that all which came before it stays cached.
    for (const [at, { id }] of entries.entries()) {
      const its = materials.enclosed?.get(id);
      if (its) blocks.splice(blocks.indexOf(layout.blocks[at]) + 1, 0, ...its);
    }
    return {
      prompt: {
        system: system.text,
        ...images && { images },
        blocks: blocks.map(({ text }) => text),
        tail: ending.text,
      },
      tokens: used + tokensOf(seat, layout.blocks) + tokensOfImages(images),
      unread: [
        ...change?.unread ?? [],
        ...conventions.unread,
        ...layout.extents.has("short") ? ["older entries were shortened to fit its context"] : [],
        ...layout.extents.has("named") ? ["some entries were left out to fit its context"] : [],
      ],
      sent,
    };
  }

  const mayFit = diffs.every(({ text }) => text.length < MOST_CHARACTERS_PER_TOKEN * room);
  const whole = mayFit && attempt(diffs.map(sentWhole));
  if (whole) return whole;
  if (diffs.length && step === "ballot" && !canOpen) {
    return tooSmall(seat, "the whole change, which it has no tools to open");
  }
  for (const share of diffs.length ? DIFF_SHARES : []) {
    const composed = attempt(
      diffs.map((kept) => sentInPart(kept, seat, share * room / diffs.length)),
    );
    if (composed) return composed;
  }
  const what = meeting.candidate ? "the brief and the candidate" : "the brief and its materials";
  return tooSmall(seat, what);
}

/** The change comes before the entries, and a candidate's diff right after its draft. */
function placeDiffs(meeting: Meeting, entries: Entry[], blocks: Block[], diffs: Block[]): Block[] {
  const change = meeting.workspace?.change ? diffs.slice(0, 1) : [];
  const commit = meeting.work?.commit.id;
  const draft = entries.findLastIndex((entry) =>
    entry.kind === "draft" && entry.commit?.id === commit
  );
  return [...change, ...blocks.toSpliced(draft + 1, 0, ...diffs.slice(change.length))];
}

/**
 * Shrinks the oldest floor turns first. If that is not enough, it leaves entries out, those with an
 * open objection last. It never touches the owner's words, the candidate or its ballots.
 */
function fitEntries(
  meeting: Meeting,
  seat: Seat,
  entries: Entry[],
  room: number,
  stride: number,
): Layout | null {
  const candidate = draftOf(meeting);
  const current = candidate ? entries.indexOf(candidate) : -1;
  const mayShrink = entries.filter((entry, index) =>
    entry.kind !== "owner" &&
    (current < 0 || index < current || entry.kind === "floor" || entry.kind === "checks")
  );
  const extents = new Map<Entry, Extent>();
  const shown = (entry: Entry) => entryBlock(entry, extents.get(entry));
  let excess = tokensOf(seat, entries.map(shown)) - room;

  function shrink(chosen: Entry[], extent: Extent, inStrides = false): void {
    const wanted = inStrides ? Math.ceil(excess / stride) * stride : excess;
    const target = excess - Math.max(0, wanted);
    for (const entry of chosen) {
      if (excess <= target) break;
      const saving = tokensOf(seat, [shown(entry)]) - tokensOf(seat, [entryBlock(entry, extent)]);
      if (saving <= 0) continue;
      extents.set(entry, extent);
      excess -= saving;
    }
  }

  // The candidate's checks are the evidence that it is voted on.
  const mayGo = mayShrink.filter((entry) =>
    entry.kind !== "checks" || current < 0 || entries.indexOf(entry) < current
  );
  const objecting = new Set(openObjections(meeting).map(({ raisedIn }) => raisedIn));
  if (excess > 0) {
    shrink(mayGo.filter((entry) => tokensOf(seat, [entryBlock(entry, "short")]) > room), "named");
  }
  shrink(mayShrink.filter(({ kind }) => kind === "floor"), "short", true);
  shrink(mayShrink, "short");
  shrink(mayGo.filter(({ id }) => !objecting.has(id)), "named", true);
  shrink(mayGo, "named");
  return excess > 0 ? null : { blocks: entries.map(shown), extents: new Set(extents.values()) };
}
