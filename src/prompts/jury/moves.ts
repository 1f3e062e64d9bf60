import * as z from "zod";
import type { JuryMove, JuryStep } from "../../rules/jury/events.ts";
import { sameWording, wordingKey } from "../../rules/jury/grouping.ts";
import { withoutReasoning } from "../../rules/reasoning.ts";
import {
  type Fields,
  placeholdersIn,
  type Reading,
  readReply,
  refuseParroting,
  replySchema,
  textOf,
  textsOf,
  Unreadable,
} from "../reply.ts";
import { GROUPS_FORM, opinionForm, refuseOtherOptionAfter } from "./forms.ts";
import { TEMPLATES } from "./templates.ts";

const PLACEHOLDERS = placeholdersIn([TEMPLATES.juror, TEMPLATES.rebuttal]);
const MAX_POSITION = 500;
const MAX_REASONS = 3;

function positionOf({ position }: Fields, options: string[]): string {
  const given = ["string", "number"].includes(typeof position)
    ? textOf(position).replace(/\s+/g, " ")
    : "";
  if (given.length > MAX_POSITION || !wordingKey(given)) {
    throw new Unreadable("`position` must be a few words.");
  }
  const chosen = options.length ? options.find((option) => sameWording(option, given)) : given;
  if (!chosen) throw new Unreadable("`position` must be one of the options, copied exactly.");
  return chosen;
}

const Groups = z.array(z.array(z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)])));

export function readJuryMove(step: JuryStep, options: string[], reply: string): Reading<JuryMove> {
  if (step === "foreman") {
    const prose = withoutReasoning(reply).toWellFormed().replace(/\s*```json[^]*$/, "");
    return prose ? { prose, move: { step } } : { prose, problem: "It was empty." };
  }
  if (step === "group") {
    // The judge gets one call. What it cannot sort stays apart.
    const { prose, move } = readReply(
      reply,
      GROUPS_FORM,
      (fields) => Groups.safeParse(fields.groups).data,
    );
    return { prose, move: { step, groups: move ?? [] } };
  }
  const form = opinionForm(
    options,
    (given) => options.find((option) => sameWording(option, given)),
  );
  return readReply(reply, form, (fields, _prose, { after }) => {
    refuseParroting(fields, PLACEHOLDERS);
    const position = positionOf(fields, options);
    refuseOtherOptionAfter(after, position, options);
    return {
      step,
      position,
      reasons: textsOf(fields.reasons).slice(0, MAX_REASONS),
      rebuttal: step === "rebuttal" ? textOf(fields.rebuttal) : "",
      leaves: step === "rebuttal" && textOf(fields.leaves).toLowerCase() === "true",
    };
  });
}

export function opinionSchema(
  step: "juror" | "rebuttal",
  options: string[],
): Record<string, unknown> {
  return replySchema({
    position: options.length ? z.enum(options) : z.string(),
    reasons: z.array(z.string()),
    ...step === "rebuttal" && { rebuttal: z.string(), leaves: z.boolean() },
  });
}
