// The calls that a jury is expected to make.
import { documentBudget } from "../../prompts/materials.ts";
import { estimateTokens } from "../../prompts/prompt.ts";
import { type Estimate, estimateOf, type PlannedCall } from "../../rules/core/estimate.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { juryAllowance } from "../../rules/jury/procedure.ts";
import type { Jury } from "../../rules/jury/state.ts";

const RULES_TOKENS = 400;
const OPINION_TOKENS = 300;
/** Reasoning models are billed for thinking that nobody else reads. */
const THOUGHT_TOKENS = 1500;

type Agenda = Pick<Jury, "question" | "seats" | "settings">;

export const juryBudget = (jury: Agenda): number =>
  documentBudget(jury, jury.question, 2 * jury.seats.length * OPINION_TOKENS);

const calls = (speakers: Seat[], input: number, output: number, times = 1): PlannedCall[] =>
  speakers.flatMap((seat) => Array(times).fill({ seat, input, output }));

/** The low end is a jury that agrees at once; the high end, one that needs every step. */
export function estimateJury(
  jury: Agenda & Pick<Jury, "debate" | "options"> & { jurors: Seat[]; judge: Seat | null },
  documentTokens: number,
): Estimate {
  const { jurors, debate, options } = jury;
  const judge = [jury.judge ?? jurors[0]];
  const asked = RULES_TOKENS + estimateTokens(jury.question);
  const read = asked + documentTokens;
  const said = jurors.length * OPINION_TOKENS;
  const rounds = debate ? 2 : 1;
  const groupings = options.length ? 0 : rounds;
  return estimateOf(jury.seats, {
    typicalCalls: jurors.length + 1,
    allowance: juryAllowance(jurors.length),
    cheapest: [
      ...calls(jurors, read, OPINION_TOKENS),
      ...calls(judge, asked + said, OPINION_TOKENS),
    ],
    dearest: [
      ...calls(jurors, read + said, THOUGHT_TOKENS, rounds),
      ...calls(judge, asked + rounds * said, THOUGHT_TOKENS, groupings + 1),
    ],
  });
}
