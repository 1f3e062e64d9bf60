// What a member's reply does to the ledger. It may add, rule, and mend or withdraw what is its own.
import { withoutMiddle } from "../../lib/text.ts";
import { answerOf, type Slot } from "../core/batch.ts";
import type { Replied } from "../core/events.ts";
import { SEVERITIES } from "../core/levels.ts";
import { seatOf } from "../core/proceeding.ts";
import { findEntry } from "../meeting/entries.ts";
import type { Move } from "../meeting/events.ts";
import { examines, type Meeting, nextEntryId } from "../meeting/state.ts";
import { askedOf, challengesTo, dutiesOf, lastCycleOf, openFindings } from "./duties.ts";
import type { RaisedFinding, Ruling } from "./events.ts";
import {
  type Contribution,
  finderRules,
  type FindingLedger,
  keepFinding,
  type KeptFinding,
  keptFinding,
} from "./ledger.ts";
import { dutiesThatFit } from "./ledger_room.ts";
import { quoteIsMissing } from "./status.ts";

/** The entry has the rest. */
const ANSWER_CHARACTERS = 1500;

const without = (seats: string[], seat: string): string[] => seats.filter((each) => each !== seat);

/** Fixes what each member of a batch is asked for, so that a resumption cannot change it. */
export function noteDuties(meeting: Meeting, step: string, seats: string[]): void {
  if (!examines(meeting)) return;
  const { ledger } = meeting;
  const all = seats.map((seat) => {
    const due = dutiesOf(meeting, seat, step);
    const asked = step === "floor" ? dutiesThatFit(ledger, seatOf(meeting, seat), due) : due;
    const hasMore = due.answer.length > asked.answer.length ||
      due.rule.slice(asked.rule.length).some((id) => keptFinding(ledger, id)?.blind);
    return { seat, asked, hasMore };
  });
  ledger.asked = Object.fromEntries(all.map(({ seat, asked }) => [seat, asked]));
  // However many findings the search raised, there are turns enough to examine them.
  if (all.some(({ hasMore }) => hasMore)) {
    ledger.lastCycle = lastCycleOf(meeting) + 1;
    meeting.spareCalls += 2 * seats.length;
  }
}

/** As a rule nobody rules on its own finding. A duplicate is of another, or of a dismissal. */
function counts(ledger: FindingLedger, seat: string, { finding, ruling, of }: Ruling): boolean {
  const kept = keptFinding(ledger, finding);
  if (!kept || kept.by === seat && !finderRules(kept)) return false;
  return ruling !== "duplicate" || of !== finding && !!keptFinding(ledger, of) ||
    !!of && !!kept.near?.includes(of);
}

/** Why a reply must be asked for once more, or null. */
export function missingRulings(meeting: Meeting, { seat, move }: Replied<Move>): string | null {
  const given = (move?.rulings ?? []).filter((ruling) => counts(meeting.ledger, seat, ruling));
  const left = askedOf(meeting, seat).rule.filter((id) => !given.some((r) => r.finding === id));
  return move && left.length ? `Its \`rulings\` had no valid ruling on ${left.join(", ")}.` : null;
}

const placeOf = ({ title, file, line, quote, found }: RaisedFinding): string =>
  JSON.stringify([title, file, found.line ?? line, quote]);

/** It says nothing that `kept` does not, so keeping both would count one fault twice. */
function repeats(raised: RaisedFinding, kept: KeptFinding): boolean {
  const { title, severity, proof, why } = kept.raised;
  return raised.title === title &&
    placeOf(raised) === placeOf({ ...kept.raised, found: kept.foundNow ?? kept.raised.found }) &&
    SEVERITIES.indexOf(raised.severity) >= SEVERITIES.indexOf(severity) &&
    (!raised.proof || !!proof) && (!raised.why || !!why);
}

function isUnchanged({ raised: kept }: KeptFinding, raised: RaisedFinding): boolean {
  return JSON.stringify({ ...kept, ...raised, id: kept.id }) === JSON.stringify(kept);
}

function mend(kept: KeptFinding, raised: RaisedFinding): void {
  const { title, severity, proof, why, fix } = kept.raised;
  // Those who confirmed it with no severity of their own confirmed this one.
  for (const given of kept.rulings) if (given.ruling === "confirm") given.severity ??= severity;
  const newProof = raised.proof && JSON.stringify(raised.proof) !== JSON.stringify(proof);
  if (newProof || raised.file !== kept.raised.file) kept.proved = null;
  kept.raised = { proof, why, fix, ...raised };
  kept.foundNow = null;
  // Support was given to the claim as it stood. A refutation stands until its author rules again.
  if (raised.title !== title) kept.rulings = kept.rulings.filter((r) => r.ruling === "refute");
  const doubters = kept.rulings.filter(({ ruling }) => ruling === "refute" || ruling === "unsure");
  kept.outdated = [...new Set([...kept.outdated, ...doubters.map(({ by }) => by)])];
}

function takeFindings(
  meeting: Meeting,
  seat: string,
  { step, findings = [] }: Move,
  made: Contribution,
): void {
  const { ledger, entries, session } = meeting;
  const blind = step === "opening";
  const entry = nextEntryId(meeting);
  if (!findings.length) return;
  const open = openFindings(ledger);
  const mendable = open.filter((kept) =>
    kept.by === seat && !kept.earlier && kept.entry !== entry &&
    (askedOf(meeting, seat).answer.includes(kept.id) || step === "draft")
  );
  // Two who find the same fault unprompted each keep their finding, until members merge them.
  const known = (kept: KeptFinding) =>
    !blind || kept.by === seat || !!kept.earlier ||
    (findEntry(entries, kept.entry)?.session ?? session) < session;
  // Only a finding with the same title can be repeated.
  const byTitle = Map.groupBy(open, ({ raised }) => raised.title);
  for (const raised of findings) {
    const namesakes = byTitle.get(raised.title) ?? [];
    byTitle.set(raised.title, namesakes);
    const own = mendable.find((kept) =>
      (kept.id === raised.id || quoteIsMissing(kept) && kept.raised.title === raised.title) &&
      !made.mended.includes(kept.id)
    );
    if (own) {
      if (isUnchanged(own, raised)) continue;
      mend(own, raised);
      made.mended.push(own.id);
      namesakes.push(own);
    } else if (!namesakes.some((kept) => repeats(raised, kept) && known(kept))) {
      const kept = keepFinding(ledger, { by: seat, entry, blind, raised });
      made.raised.push({ id: kept.id, title: raised.title });
      namesakes.push(kept);
    }
  }
}

/** Keeps what a member raised in replies that were not counted, unless it has said it again. */
function takeSalvaged(meeting: Meeting, slot: Slot<Move>, step: string, made: Contribution): void {
  const { ledger } = meeting;
  const by = slot.seat;
  const blind = step === "opening";
  for (const { salvaged } of slot.replies.toReversed()) {
    const known = new Set(ledger.findings.filter((kept) => kept.by === by || !blind));
    const own = new Set([...known].filter((kept) => kept.by === by));
    const unrepeated = (salvaged?.findings ?? []).filter((raised) => {
      const same = known.values().find(({ raised: { title, file } }) =>
        title === raised.title && (!raised.file || file === raised.file)
      );
      if (same) own.delete(same);
      return !same;
    });
    for (const raised of unrepeated) {
      // A second try may put it in other words. One finding then stands for one at most.
      const reworded = own.values().find(({ raised: { file, quote } }) =>
        file === raised.file && quote === raised.quote
      );
      if (reworded) own.delete(reworded);
      else {
        const { id } = keepFinding(ledger, { by, entry: nextEntryId(meeting), blind, raised });
        made.raised.push({ id, title: raised.title });
      }
    }
  }
}

function takeRulings(meeting: Meeting, seat: string, rulings: Ruling[]): void {
  for (const ruling of rulings) {
    const kept = keptFinding(meeting.ledger, ruling.finding);
    // Nobody was asked about a finding that keeps its earlier status.
    if (!kept || kept.earlier?.status) continue;
    const given = { ...ruling, by: seat, entry: nextEntryId(meeting) };
    kept.rulings = [...kept.rulings.filter(({ by }) => by !== seat), given];
    kept.outdated = without(kept.outdated, seat);
    kept.missing = without(kept.missing, seat);
  }
}

/** Notes each duty that the member met, and each that it did not. */
function settleDuties(meeting: Meeting, seat: string, made: Contribution, said: string | null) {
  const { ledger } = meeting;
  const { rule, answer } = askedOf(meeting, seat);
  for (const kept of [...rule, ...answer].flatMap((id) => keptFinding(ledger, id) ?? [])) {
    const answered = answer.includes(kept.id) && said !== null;
    const met = answered || made.rulings.some(({ finding }) => finding === kept.id);
    kept.missing = [...without(kept.missing, seat), ...met ? [] : [seat]];
    kept.recalled = without(kept.recalled, seat);
    if (answered) Object.assign(kept, { answer: said, challenges: challengesTo(ledger, kept) });
  }
}

/** Under rules 1, each draft's findings took the place of the last one's. */
function takeDraftAlone(meeting: Meeting, seat: string, move: Move | undefined): undefined {
  if (move?.step !== "draft") return;
  Object.assign(meeting.ledger, { findings: [], numbered: 0 });
  for (const raised of move.findings) {
    keepFinding(meeting.ledger, { by: seat, entry: nextEntryId(meeting), blind: false, raised });
  }
}

/** Call it before the slot's entry is added. A reply that was asked for again still counts here. */
export function contribute(
  meeting: Meeting,
  slot: Slot<Move>,
  step: string,
): Contribution | undefined {
  const { seat } = slot;
  const answer = answerOf(slot);
  if (!examines(meeting)) return takeDraftAlone(meeting, seat, answer?.move);
  const { ledger } = meeting;
  const moves = slot.replies.flatMap(({ move }) => move ?? []);
  const rulings = moves.flatMap((move) => move.rulings ?? [])
    .filter((ruling) => counts(ledger, seat, ruling));
  const made: Contribution = {
    raised: [],
    mended: [],
    withdrawn: [],
    rulings: [...new Map(rulings.map((ruling) => [ruling.finding, ruling])).values()],
    unexamined: [...new Set(moves.flatMap((move) => move.unexamined ?? []))],
  };
  const said = answer ? withoutMiddle(answer.prose, ANSWER_CHARACTERS) : null;
  for (const id of answer?.move.withdraws ?? []) {
    const kept = keptFinding(ledger, id);
    if (kept?.by !== seat || kept.closed || kept.earlier) continue;
    kept.closed = { status: "withdrawn", reason: said || "Its finder withdrew it." };
    made.withdrawn.push(id);
  }
  takeRulings(meeting, seat, made.rulings);
  for (const move of moves.toReversed()) takeFindings(meeting, seat, move, made);
  takeSalvaged(meeting, slot, step, made);
  settleDuties(meeting, seat, made, said);
  ledger.summoned = without(ledger.summoned, seat);
  return made;
}
