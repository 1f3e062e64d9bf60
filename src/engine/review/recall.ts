// Works out what a new review can take over from the one before it.
import { seated } from "../../rules/core/proceeding.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { Settings } from "../../rules/core/settings.ts";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import { type Meeting, openObjections } from "../../rules/meeting/state.ts";
import { failingFindings, verdictGaps } from "../../rules/meeting/verdict.ts";
import { reviewCoverage } from "../../rules/review/coverage.ts";
import { ProofResult } from "../../rules/review/events.ts";
import { finderNames, findingsOf } from "../../rules/review/findings.ts";
import { keptFinding } from "../../rules/review/ledger.ts";
import { READERS_NEEDED } from "../../rules/review/part_room.ts";
import type { CarriedFinding, ReviewRecall } from "../../rules/review/recall_events.ts";
import { STANDING_STATUSES } from "../../rules/review/status.ts";
import type { Gate } from "../../security/secrets/gate.ts";
import { type DiffFacts, factsOf, readDiff } from "../../workspace/diffs.ts";
import { keepHiddenDiff } from "../../workspace/secret_text.ts";
import {
  type ChangeText,
  type ComparedFacts,
  touchedFiles,
  uncovered,
} from "../../workspace/uncovered.ts";
import { withheldBy } from "../../workspace/withheld.ts";
import type { Engine } from "../engine.ts";
import { earlierReview, startOf } from "./earlier_review.ts";

/** The review that is about to begin. */
export interface NewReview {
  playbook: string;
  brief: string;
  seats: Seat[];
  settings: Settings;
  hasDocuments: boolean;
  facts: ComparedFacts;
}

/** From the earlier review's seats to those that the same members have now. */
function seatsNow(earlier: Meeting, seats: Seat[]): Map<string, string> {
  const memberOf = ({ connectionId, model, perspective }: Seat) =>
    JSON.stringify([connectionId, model, perspective]);
  const free = new Set(seats);
  const found = new Map<string, string>();
  for (const before of seated(earlier)) {
    const seat = free.values().find((each) => memberOf(each) === memberOf(before));
    if (seat && free.delete(seat)) found.set(before.id, seat.id);
  }
  return found;
}

/** Why the earlier search does not stand for the one that is asked for now, or null. */
function causeToSearchAll(earlier: Meeting, now: NewReview, seats: Map<string, string>) {
  const { level, shell } = earlier.settings;
  return [
    verdictGaps(earlier).length > 0 && "that review was incomplete",
    !now.facts.change && "it is of a whole folder",
    earlier.brief !== now.brief && "its brief, focus or intent is another",
    now.hasDocuments && "it has attachments",
    seats.size < now.seats.length && "it has other members",
    (level !== now.settings.level || shell !== now.settings.shell) && "members have other tools",
    openObjections(earlier).length > 0 && "objections to that review remain",
  ].find((cause) => cause !== false) ?? null;
}

async function changeText(folder: string, facts: WorkspaceFacts): Promise<ChangeText | null> {
  const diff = facts.change?.diff;
  const text = diff && await readDiff(folder, diff).catch(() => null);
  return diff && text ? { diff, text, start: startOf(facts) } : null;
}

/** What members are told about one file, besides the brief. */
function conventionsFor({ conventions = [] }: ComparedFacts, file: string): string {
  const own = conventions.filter(({ files }) => files?.includes(file) ?? true);
  return JSON.stringify(own.map(({ path, about, text }) => [path, about, text]));
}

/** What is left to search, and who read the rest. Null if all is left. */
function leftSince(
  earlier: { meeting: Meeting; facts: WorkspaceFacts; change: ChangeText },
  now: { facts: ComparedFacts; change: ChangeText },
  seats: Map<string, string>,
) {
  const withheld = withheldBy(now.facts);
  const covered = new Map(
    reviewCoverage(earlier.meeting)
      .map(({ path, readBy }) => [path, readBy.flatMap((seat) => seats.get(seat) ?? [])] as const)
      .filter(([path, readBy]) =>
        readBy.length >= READERS_NEEDED && !withheld(path) &&
        conventionsFor(earlier.facts, path) === conventionsFor(now.facts, path)
      ),
  );
  const left = uncovered(earlier.change, now.change, new Set(covered.keys()));
  return left && {
    taken: left.taken,
    carried: left.carried.map((path) => ({ path, readBy: covered.get(path) ?? [] })),
  };
}

async function compare(engine: Engine, now: NewReview, change: ChangeText | null) {
  const earlier = await earlierReview(engine, now.playbook, now.facts);
  if (!earlier) return null;
  const seats = seatsNow(earlier.meeting, now.seats);
  const before = await changeText(engine.store.folder(earlier.meeting.id), earlier.facts);
  const cause = causeToSearchAll(earlier.meeting, now, seats);
  const left = !cause && before && change
    ? leftSince({ ...earlier, change: before }, { ...now, change }, seats)
    : null;
  return { earlier, seats, before, cause, left };
}

/** For a preview: the part of the change that would be searched, unless that is all of it. */
export async function foreseeSearch(
  engine: Engine,
  now: NewReview,
  change: Omit<ChangeText, "start">,
): Promise<DiffFacts | undefined> {
  const left = (await compare(engine, now, { ...change, start: startOf(now.facts) }))?.left;
  return left ? factsOf(left.taken) : undefined;
}

const isSameCommit = (one: WorkspaceFacts, other: WorkspaceFacts): boolean =>
  !!one.head && one.head === other.head && !one.dirty && !other.dirty;

interface Since {
  seats: Map<string, string>;
  changed: boolean;
  touched: Set<string>;
  /** Neither the code nor the terms have changed, so the rulings stand. */
  settled: boolean;
}

/** A dismissed finding goes along too: it is open again if its dismissal ends. */
function carriedFindings(earlier: Meeting, since: Since): CarriedFinding[] {
  const { seats, changed, touched, settled } = since;
  const { findings, setAside } = findingsOf(earlier);
  const open = [...findings, ...setAside.filter(({ status }) => status === "dismissed")];
  return open.flatMap((finding) => {
    const { id, severity, status, blind, proof, found, line } = finding;
    const kept = keptFinding(earlier.ledger, id);
    if (!kept) return [];
    const standing = settled && STANDING_STATUSES.find((each) => each === status) || null;
    const rulings = finding.rulings.filter(({ of }) => !of).flatMap(({ entry: _, ...ruling }) => {
      const by = seats.get(ruling.by);
      return by && ruling.finding === id ? { ...ruling, by } : [];
    });
    const doubted = status === "disputed" || status === "dismissed";
    return {
      id,
      by: seats.get(finding.by) ?? "moot",
      blind,
      raised: {
        ...kept.raised,
        severity,
        line: found.line ?? line,
        ...proof && { proof: { files: proof.files, command: proof.command } },
      },
      proved: proof && ProofResult.parse(proof),
      rulings: standing ? rulings : [],
      answer: standing && finding.answer,
      dismissal: kept.dismissal,
      earlier: {
        foundBy: finderNames(earlier, finding),
        status: standing,
        mayBeFixed: touched.has(finding.file) || changed && !doubted,
      },
    };
  }).sort((a, b) => Number(a.id.slice(1)) - Number(b.id.slice(1)));
}

export async function recallFor(
  engine: Engine,
  now: NewReview & { facts: WorkspaceFacts; meetingFolder: string; gate: Gate },
): Promise<ReviewRecall | undefined> {
  const change = await changeText(now.meetingFolder, now.facts);
  const compared = await compare(engine, now, change);
  if (!compared) return undefined;
  const { earlier: { meeting, facts }, seats, before, cause, left } = compared;
  const touched = before && change ? touchedFiles(before, change) : new Set<string>();
  const changed = change
    ? before?.start !== change.start || touched.size > 0
    : !isSameCommit(facts, now.facts);
  const hiding = { gate: now.gate, rules: now.facts };
  const update = left && {
    diff: await keepHiddenDiff(now.meetingFolder, "since.diff", left.taken, hiding),
    carried: left.carried,
  };
  const settled = !changed && update?.diff.files.length === 0;
  // A finding quotes its file, which members may no longer see.
  const [hiddenThen, hiddenNow] = [facts, now.facts].map(withheldBy);
  const withheld = (file: string) => hiddenNow(file) && !hiddenThen(file);
  return {
    review: meeting.id,
    digest: meeting.digest,
    changed,
    update,
    cause: update
      ? null
      : cause ?? "the files that it read, or their base or conventions, have changed",
    findings: carriedFindings(meeting, { seats, changed, touched, settled })
      .filter(({ raised }) => !withheld(raised.file)),
    withheld: failingFindings(meeting).filter(({ file }) => withheld(file)).map(({ id }) => id),
    numbered: meeting.ledger.numbered,
  };
}
