// What a jury will take, worked out before anything is spent.
import { documentBudget } from "../../prompts/materials.ts";
import { estimateTokens } from "../../prompts/prompt.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { juryProcedure } from "../../rules/jury/procedure.ts";
import type { Jury } from "../../rules/jury/state.ts";
import type { Estimate } from "../../rules/meeting/estimate.ts";

const RULES_TOKENS = 400;
const OPINION_TOKENS = 300;
/** Reasoning models are billed for thinking that nobody else reads. */
const THOUGHT_TOKENS = 1500;

type Agenda = Pick<Jury, "question" | "seats" | "settings">;

/** The tokens of each juror's prompt that the documents may take. */
export function juryBudget({ question, seats, settings }: Agenda): number {
  const opinions = 2 * seats.length * OPINION_TOKENS;
  return documentBudget(seats, settings.maxOutput, estimateTokens(question), opinions);
}

function costOf(speakers: Seat[], input: number, output: number): number {
  const each = ({ price, subscription }: Seat) =>
    price && !subscription ? input * price.input + output * price.output : 0;
  return speakers.reduce((sum, seat) => sum + each(seat), 0) / 1e6;
}

/** The low end is a jury that agrees at once; the high end, one that needs every step. */
export function estimateJury(
  jury: Agenda & Pick<Jury, "debate" | "options"> & { jurors: unknown[] },
  judge: Seat,
  documentCharacters: number,
): Estimate {
  const { seats, debate, options } = jury;
  const jurors = seats.slice(0, jury.jurors.length);
  const asked = RULES_TOKENS + estimateTokens(jury.question);
  const read = asked + Math.min(documentCharacters / 4, juryBudget(jury));
  const said = jurors.length * OPINION_TOKENS;
  const rounds = debate ? 2 : 1;
  const judgeCalls = 1 + (options.length ? 0 : rounds);
  const names = (chosen: Seat[]) => chosen.map(({ name }) => name);
  return {
    typicalCalls: jurors.length + 1,
    allowance: juryProcedure.allowance(jury as Jury),
    low: costOf(jurors, read, OPINION_TOKENS) + costOf([judge], asked + said, OPINION_TOKENS),
    high: rounds * costOf(jurors, read + said, THOUGHT_TOKENS) +
      judgeCalls * costOf([judge], asked + rounds * said, THOUGHT_TOKENS),
    unpriced: names(seats.filter((seat) => !seat.price && !seat.subscription)),
    subscription: names(seats.filter((seat) => seat.subscription)),
    recipients: [...new Set(seats.map(({ recipient }) => recipient))],
  };
}
