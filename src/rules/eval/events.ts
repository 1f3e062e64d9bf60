import * as z from "zod";
import { Convened, Rules, SharedEvent } from "../core/events.ts";
import { StoredLimits, StoredSettings } from "../core/stored_settings.ts";
import { JuryEvent } from "../jury/events.ts";
import { MeetingEvent } from "../meeting/events.ts";

export const EvalQuestion = z.object({
  question: z.string(),
  options: z.array(z.string()),
  /** One of the options, if there are any. No jury or meeting is given it. */
  answer: z.string(),
  /** Empty if the file names none. */
  topic: z.string(),
});
export type EvalQuestion = z.infer<typeof EvalQuestion>;

/** An event of one question's jury or meeting. `index` is the question's place in the file. */
const Asked = z.object({ type: z.literal("asked"), index: z.int().nonnegative() });

export const EvalEvent = z.union([
  SharedEvent,
  Convened.extend({
    procedure: z.literal("eval"),
    /** The question file's. */
    name: z.string(),
    questions: z.array(EvalQuestion),
    /** How many of the seats are members. A judge who is not one sits after them. */
    members: z.int(),
    judge: z.string().nullable(),
    debate: z.boolean(),
    /** Set if each question goes to a meeting too, whose brief ends in `instruction`. */
    meeting: z.object({ settings: StoredSettings.partial(), instruction: z.string() }).nullable(),
    /** The most juries and meetings that sit at once. */
    parallel: z.int(),
    settings: StoredLimits,
  }),
  Asked.extend({ of: z.literal("jury"), event: JuryEvent }),
  Asked.extend({ of: z.literal("meeting"), event: MeetingEvent }),
  z.object({ type: z.literal("closed") }),
  z.object({ type: z.literal("resumed"), rules: Rules, changes: StoredLimits.partial() }),
]);
export type EvalEvent = z.infer<typeof EvalEvent>;
export type AskedEvent = Extract<EvalEvent, { type: "asked" }>;
