import * as z from "zod";
import { withoutReasoning } from "../../lib/reasoning.ts";
import type { JuryMove, JuryStep } from "../../rules/jury/events.ts";
import { findWording, plainWords, wordingKey } from "../../rules/jury/wording.ts";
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
import { JURY_TEMPLATES } from "./templates.ts";

const PLACEHOLDERS = placeholdersIn([JURY_TEMPLATES.juror, JURY_TEMPLATES.rebuttal]);
const MAX_POSITION = 500;
const MAX_REASONS = 3;

function positionOf({ position }: Fields, options: string[]): string {
  const given = ["string", "number"].includes(typeof position)
    ? textOf(position).replace(/\s+/g, " ")
    : "";
  if (given.length > MAX_POSITION || !wordingKey(plainWords(given))) {
    throw new Unreadable("`position` must be a few words.");
  }
  const chosen = options.length ? findWording(options, given) : plainWords(given);
  if (!chosen) throw new Unreadable("`position` must be one of the options, copied exactly.");
  return chosen;
}

/** Anything but a plain yes or no is no answer. */
function sameOf({ same }: Fields): boolean | undefined {
  const word = typeof same === "object" ? "" : String(same).trim().toLowerCase();
  if (word === "true" || word === "yes") return true;
  return word === "false" || word === "no" ? false : undefined;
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
  const form = opinionForm(options, (given) => findWording(options, given));
  return readReply(reply, form, (fields, _prose, { after }) => {
    refuseParroting(fields, PLACEHOLDERS);
    const position = positionOf(fields, options);
    refuseOtherOptionAfter(after, position, options);
    return {
      step,
      position,
      reasons: textsOf(fields.reasons).slice(0, MAX_REASONS),
      rebuttal: step === "rebuttal" ? textOf(fields.rebuttal) : "",
      same: step === "rebuttal" ? sameOf(fields) : undefined,
    };
  });
}

export function opinionSchema(
  step: "juror" | "rebuttal",
  options: string[],
  grouped: boolean,
): Record<string, unknown> {
  return replySchema({
    position: options.length ? z.enum(options) : z.string(),
    reasons: z.array(z.string()),
    ...step === "rebuttal" && { rebuttal: z.string() },
    ...step === "rebuttal" && grouped && { same: z.boolean() },
  });
}
