import phrases from "../../../data/prompts/jury/phrases.json" with { type: "json" };
import rules from "../../../data/prompts/jury/rules.md" with { type: "text" };
import { perspectiveText } from "../../contract/perspectives.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { toConfirm } from "../../rules/jury/counting.ts";
import type { JuryStep, Opinion } from "../../rules/jury/events.ts";
import { wordingsToGroup } from "../../rules/jury/grouping.ts";
import { jurorAlias, type Jury, present } from "../../rules/jury/state.ts";
import { finalTally } from "../../rules/jury/tally.ts";
import { fill, frame, lines } from "../markup.ts";
import type { Block } from "../materials.ts";
import type { Prompt } from "../prompt.ts";
import { askAgain } from "../reply.ts";
import { JURY_TEMPLATES } from "./templates.ts";

const quoted = (texts: string[]): string => texts.map((text) => JSON.stringify(text)).join(", ");

function entries(jury: Jury, step: JuryStep): string[] {
  const round = (which: "first" | "second") =>
    jury.jurors.flatMap((juror): [string, Opinion][] =>
      juror[which] ? [[juror.seat, juror[which]]] : []
    );
  const heard = step === "foreman"
    ? [...round("first"), ...round("second")]
    : step === "rebuttal"
    ? round("first")
    : [];
  return heard.map(([seat, { step, position, reasons, rebuttal }], index) =>
    frame(
      "entry",
      { id: `e${index + 1}`, by: jurorAlias(seat), kind: step },
      lines(
        `Position: ${position}`,
        rebuttal && `Rebuttal: ${rebuttal}`,
        ...reasons.map((reason) => `- ${reason}`),
      ),
    )
  );
}

function roundTwo(jury: Jury, seat: string, options: string | 0): string {
  const position = toConfirm(jury, seat);
  const confirm = position && fill(phrases.confirm, { position: quoted([position]) });
  return fill(JURY_TEMPLATES.rebuttal, {
    choice: options || lines(phrases.copy, confirm),
    same: confirm ? phrases.same : "",
  });
}

/** The count without names, as the foreman and a full meeting get it. */
function tallyLines(jury: Jury): string {
  const tally = finalTally(jury);
  if (!tally) return "";
  const { sides, winner } = tally;
  const absent = jury.jurors.length - present(jury).length;
  return lines(
    ...sides.map(({ position, seats, weight, unconfirmed }) =>
      `- ${quoted([position])}: ${seats.map(jurorAlias).join(", ")} (weight ${weight})${
        unconfirmed.length ? ", as a judge grouped them, unconfirmed" : ""
      }`
    ),
    absent && `${absent} did not answer.`,
    winner ? `${quoted([winner.position])} wins.` : "It is a tie.",
  );
}

function instruction(jury: Jury, step: JuryStep, seat: string): string {
  const options = jury.options.length && fill(phrases.options, { options: quoted(jury.options) });
  switch (step) {
    case "juror":
      return fill(JURY_TEMPLATES.juror, { choice: options || phrases.free });
    case "rebuttal":
      return roundTwo(jury, seat, options);
    case "group":
      return fill(JURY_TEMPLATES.group, {
        positions: (wordingsToGroup(jury) ?? []).map((text, index) => `${index}. ${text}`).join(
          "\n",
        ),
      });
    case "foreman":
      return fill(JURY_TEMPLATES.foreman, { tally: tallyLines(jury) });
  }
}

export function composeForJury(
  jury: Jury,
  documents: Block[],
  seat: Seat,
  hasTools: boolean,
): Prompt {
  const step = jury.batch!.step as JuryStep;
  const { correction } = jury.batch!.slots.find((slot) => slot.seat === seat.id)!;
  const voting = step === "juror" || step === "rebuttal";
  const tail = lines(
    `You are ${jurorAlias(seat.id)}${voting ? "" : ", acting for the whole jury"}.`,
    voting && seat.perspective && `Your perspective: ${perspectiveText(seat.perspective)}`,
    hasTools && "You can search and read the rest of the documents.",
    `Step: ${step}`,
    correction && askAgain(correction),
    instruction(jury, step, seat.id),
  );
  return {
    system: rules.trim(),
    blocks: [
      frame("question", {}, jury.question),
      ...documents.map(({ text }) => text),
      ...entries(jury, step),
    ],
    tail: frame("turn", {}, tail),
  };
}

/** The brief of a meeting that takes a jury's question further. */
export function briefFromJury(jury: Jury): string {
  const options = jury.options.length && `The options: ${quoted(jury.options)}.`;
  const counted = !jury.simulated && finalTally(jury) &&
    `A quick jury looked at this first. Weigh its count; it does not bind you.\n${
      tallyLines(jury)
    }`;
  return [jury.question, options, counted].filter(Boolean).join("\n\n");
}
