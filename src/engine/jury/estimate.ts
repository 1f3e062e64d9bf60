// The calls that a jury is expected to make.
import { type DocumentBudget, documentBudget } from "../../prompts/materials.ts";
import { estimateTokens } from "../../prompts/prompt.ts";
import type { DocumentFacts } from "../../rules/core/document.ts";
import { type Estimate, estimateOf, type PlannedCall } from "../../rules/core/estimate.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { juryAllowance } from "../../rules/jury/procedure.ts";
import type { Jury } from "../../rules/jury/state.ts";

const RULES_TOKENS = 400;
const OPINION_TOKENS = 300;
/** Reasoning models are billed for thinking that nobody else reads. */
const THOUGHT_TOKENS = 1500;

type Agenda = Pick<Jury, "question" | "seats" | "settings">;

export const juryBudget = (jury: Agenda & { documents: DocumentFacts[] }): DocumentBudget =>
  documentBudget(jury, jury.question, 2 * jury.seats.length * OPINION_TOKENS);

/** The low end is a jury that agrees at once; the high end, one that needs every step. */
export function estimateJury(
  jury: Agenda & Pick<Jury, "debate" | "options"> & {
    jurors: Seat[];
    judge: Seat | null;
    /** False if nobody sums up. */
    foreman?: boolean;
  },
  documentTokens: (seat: Seat) => number,
): Estimate {
  const { jurors, debate, options } = jury;
  const judge = jury.judge ?? jurors[0];
  const asked = (seat: Seat) => RULES_TOKENS + estimateTokens(jury.question, seat);
  const votes = (heard: number, output: number): PlannedCall[] =>
    jurors.map((seat) => ({ seat, input: asked(seat) + documentTokens(seat) + heard, output }));
  const judging = (heard: number, output: number): PlannedCall => (
    { seat: judge, input: asked(judge) + heard, output }
  );
  const said = jurors.length * OPINION_TOKENS;
  const rounds = debate ? 2 : 1;
  const groupings = options.length ? 0 : rounds;
  const summaries = jury.foreman === false ? 0 : 1;
  return estimateOf(jury.seats, {
    typicalCalls: jurors.length + summaries,
    allowance: juryAllowance(jurors.length),
    cheapest: [
      ...votes(0, OPINION_TOKENS),
      ...Array(summaries).fill(judging(said, OPINION_TOKENS)),
    ],
    dearest: [
      ...Array(rounds).fill(votes(said, THOUGHT_TOKENS)).flat(),
      ...Array(groupings + summaries).fill(judging(rounds * said, THOUGHT_TOKENS)),
    ],
  }, jury.settings.maxOutput);
}
