// Works out what a new review can take over from the one before it.
import { seated } from "../../rules/core/proceeding.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { Settings } from "../../rules/core/settings.ts";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import { type Meeting, openObjections } from "../../rules/meeting/state.ts";
import { reviewCoverage } from "../../rules/review/coverage.ts";
import { ProofResult } from "../../rules/review/events.ts";
import { finderNames, findingsOf } from "../../rules/review/findings.ts";
import { keptFinding } from "../../rules/review/ledger.ts";
import { READERS_NEEDED } from "../../rules/review/part_room.ts";
import type {
  CarriedFinding,
  ReviewRecall,
  ReviewUpdate,
} from "../../rules/review/recall_events.ts";
import { STANDING_STATUSES } from "../../rules/review/status.ts";
import type { Gate } from "../../security/secrets/gate.ts";
import { readDiff } from "../../workspace/diffs.ts";
import { keepHiddenDiff } from "../../workspace/secret_text.ts";
import { type ChangeText, touchedFiles, uncovered } from "../../workspace/uncovered.ts";
import { withheldBy } from "../../workspace/withheld.ts";
import type { Engine } from "../engine.ts";
import { earlierReview, startOf } from "./earlier_review.ts";

/** The review that is about to begin. */
interface NewReview {
  playbook: string;
  brief: string;
  seats: Seat[];
  settings: Settings;
  hasDocuments: boolean;
  facts: WorkspaceFacts;
  meetingFolder: string;
  gate: Gate;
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
function conventionsFor({ conventions = [] }: WorkspaceFacts, file: string): string {
  const own = conventions.filter(({ files }) => files?.includes(file) ?? true);
  return JSON.stringify(own.map(({ path, about, text }) => [path, about, text]));
}

async function updateSince(
  earlier: { meeting: Meeting; facts: WorkspaceFacts; change: ChangeText },
  now: NewReview & { change: ChangeText },
  seats: Map<string, string>,
): Promise<ReviewUpdate | null> {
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
  if (!left) return null;
  const hiding = { gate: now.gate, rules: now.facts };
  return {
    diff: await keepHiddenDiff(now.meetingFolder, "since.diff", left.taken, hiding),
    carried: left.carried.map((path) => ({ path, readBy: covered.get(path) ?? [] })),
  };
}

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

export async function recallFor(engine: Engine, now: NewReview): Promise<ReviewRecall | undefined> {
  const earlier = await earlierReview(engine, now.playbook, now.facts);
  if (!earlier) return undefined;
  const { meeting } = earlier;
  const seats = seatsNow(meeting, now.seats);
  const before = await changeText(engine.store.folder(meeting.id), earlier.facts);
  const change = await changeText(now.meetingFolder, now.facts);
  const touched = before && change ? touchedFiles(before, change) : new Set<string>();
  const changed = !before || before.start !== change?.start || touched.size > 0;
  const cause = causeToSearchAll(meeting, now, seats);
  const update = !cause && before && change
    ? await updateSince({ ...earlier, change: before }, { ...now, change }, seats)
    : null;
  const settled = !changed && update?.diff.files.length === 0;
  const withheld = withheldBy(now.facts);
  return {
    review: meeting.id,
    digest: meeting.digest,
    changed,
    update,
    cause: update
      ? null
      : cause ?? "the files that it read, or their base or conventions, have changed",
    // A finding quotes its file, which members may no longer see.
    findings: carriedFindings(meeting, { seats, changed, touched, settled })
      .filter(({ raised }) => !withheld(raised.file)),
    numbered: meeting.ledger.numbered,
  };
}
