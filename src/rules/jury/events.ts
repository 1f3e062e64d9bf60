import * as z from "zod";
import { Convened, Replied, Rules, SharedEvent } from "../core/events.ts";
import { StoredLimits } from "../core/stored_settings.ts";

const Opinion = z.object({
  step: z.enum(["juror", "rebuttal"]),
  position: z.string(),
  reasons: z.array(z.string()),
  rebuttal: z.string(),
  /** Whether its position is that of the group that the judge put it in. */
  same: z.boolean().optional(),
  /** Rules 1 stored this in place of `same: false`. */
  leaves: z.boolean().optional(),
});
export type Opinion = z.infer<typeof Opinion>;

export const JuryMove = z.discriminatedUnion("step", [
  Opinion,
  /** As the judge gave them: the rules check that they are a partition. */
  z.object({ step: z.literal("group"), groups: z.array(z.array(z.number())) }),
  z.object({ step: z.literal("foreman") }),
]);
export type JuryMove = z.infer<typeof JuryMove>;
export type JuryStep = JuryMove["step"];

export const JuryCode = z.enum(["decided", "tie", "incomplete"]);
export type JuryCode = z.infer<typeof JuryCode>;

export const JuryEvent = z.discriminatedUnion("type", [
  ...SharedEvent.options,
  Convened.extend({
    procedure: z.literal("jury"),
    question: z.string(),
    options: z.array(z.string()),
    expect: z.string().optional(),
    topic: z.string(),
    jurors: z.array(z.object({ seat: z.string(), weight: z.number().positive() })),
    /** A seat, which need not be a juror's. Null is the first juror who answers. */
    judge: z.string().nullable(),
    debate: z.boolean(),
    settings: StoredLimits,
  }),
  Replied.extend({ move: JuryMove.optional() }),
  z.object({ type: z.literal("closed"), verdict: JuryCode, position: z.string().nullable() }),
  z.object({
    type: z.literal("resumed"),
    rules: Rules.optional(),
    changes: StoredLimits.partial(),
  }),
  /** What turned out right. Null is none of the positions. */
  z.object({ type: z.literal("outcome-recorded"), position: z.string().nullable() }),
  z.object({ type: z.literal("outcome-cleared") }),
]);
export type JuryEvent = z.infer<typeof JuryEvent>;
