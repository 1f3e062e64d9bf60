// The simulated jury. The same question always gets the same answers, which mean nothing.
import demo from "../../../data/demo/jury.json" with { type: "json" };
import { scriptedSeat, withBlock } from "../../members/scripted.ts";
import { fill } from "../../prompts/markup.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { JuryStep } from "../../rules/jury/events.ts";
import type { Jury } from "../../rules/jury/state.ts";
import { finalTally } from "../../rules/jury/tally.ts";
import { sameWording } from "../../rules/jury/wording.ts";

export const simulatedSeats = (): Seat[] =>
  demo.perspectives.map((perspective, position) => scriptedSeat(position, perspective));

/** The two sides of "X or Y?", else yes and no. */
export function simulatedOptions(question: string): string[] {
  const sides = /(?<!\S)(\S{1,60}?),? (?:or|vs\.?|versus) (?:an? |the )?([^\s?,;:!]{1,60})/i.exec(
    question,
  )?.slice(1);
  const usable = sides && !sameWording(sides[0], sides[1]) && !/^not\b/i.test(sides[1]);
  return usable ? sides : ["Yes", "No"];
}

export function simulatedReply(jury: Jury, seat: string, step: JuryStep): string {
  const { question, options } = jury;
  const tally = step === "foreman" && finalTally(jury);
  if (tally) {
    const { winner, sides, split } = tally;
    const text = demo.foreman[!winner ? "tie" : sides.length > 1 ? "split" : "unanimous"];
    return fill(text, { position: sides[0].position, split });
  }
  const seed = [...question.toLowerCase()].reduce(
    (sum, letter) => (sum * 31 + Number(letter.codePointAt(0))) % 65_521,
    7,
  );
  const place = jury.seats.findIndex(({ id }) => id === seat);
  const dissents = place === seed % jury.seats.length;
  const yields = dissents && step === "rebuttal" && seed % 5 < 2;
  const position = options[(seed + Number(dissents && !yields)) % options.length];
  const texts = step === "juror" ? demo.reasons[place] : [demo.fresh[place]];
  const reasons = texts.map((text) => fill(text, { position }));
  const rebuttal = yields ? demo.change : demo.hold;
  return withBlock(step === "juror" ? reasons.join(" ") : rebuttal, {
    position,
    reasons,
    rebuttal,
  });
}
