// How much of the ledger one prompt holds, so that many findings cannot overflow a small context.
import type { Seat } from "../core/seat.ts";
import { type Duties, type FindingLedger, type KeptFinding, keptFinding } from "./ledger.ts";

/** More rulings would not fit one reply, or be given with care. */
export const FINDINGS_IN_A_TURN = 50;
const PASSAGE_CHARACTERS = 6000;
const FRAME_CHARACTERS = 200;

/** In characters, and so about a quarter of the context. */
export const ledgerRoom = ({ contextTokens }: Seat): number => contextTokens * 3 / 4;

/** The most that is shown of one passage, such as a quote, a proof's file or its output. */
export const passageRoom = (seat: Seat): number =>
  Math.min(PASSAGE_CHARACTERS, Math.floor(ledgerRoom(seat) / 8));

export function charactersOf({ raised, proved, rulings, answer }: KeptFinding, seat: Seat): number {
  const { title, quote, why, fix, replacement, proof } = raised;
  const passages = [title, quote, why, fix, replacement, answer, proof?.command, proved?.output]
    .concat(proof?.files.map(({ content }) => content), rulings.map(({ reason }) => reason));
  const lengths = passages.map((text) => Math.min(text?.length ?? 0, passageRoom(seat)));
  return lengths.reduce((sum, length) => sum + length, FRAME_CHARACTERS);
}

/** As many of the duties as one turn holds, and one at least. */
export function dutiesThatFit(ledger: FindingLedger, seat: Seat, { rule, answer }: Duties): Duties {
  let left = ledgerRoom(seat);
  const fitting = [...answer, ...rule].slice(0, FINDINGS_IN_A_TURN)
    .flatMap((id) => keptFinding(ledger, id) ?? [])
    .filter((kept, at) => (left -= charactersOf(kept, seat)) >= 0 || at === 0).map(({ id }) => id);
  const fits = (id: string) => fitting.includes(id);
  return { rule: rule.filter(fits), answer: answer.filter(fits) };
}
