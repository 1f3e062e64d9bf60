import * as z from "zod";
import { MAX_CYCLES, MAX_REVISIONS, MAX_TEXT } from "./defaults.ts";
import { Level, Severity } from "./workspace.ts";

function whole(name: string, min: number, max: number, unit = ""): z.ZodNumber {
  const range = `${min.toLocaleString("en")} to ${max.toLocaleString("en")}`;
  const error = `${name} must be a whole number from ${range}${unit}.`;
  return z.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

/** Something the owner writes: a brief, a question, a message. */
export function ownerText(name: string): z.ZodString {
  const empty = `${name} is empty. Write what you want the members to consider.`;
  return z.string({ error: empty }).overwrite((text) => text.replace(/\r\n?/g, "\n")).trim()
    .min(1, empty).max(MAX_TEXT, `${name} is over 100,000 characters. Attach it as a document.`);
}

const TIME_ERROR = "The time limit must be above 0 and at most 1,440 minutes.";
const COST_ERROR = "The cost limit must be a number of dollars above 0.";

/** What bounds a meeting's session or a jury. */
export const Limits = z.strictObject({
  maxOutput: whole("Output tokens", 256, 1_000_000),
  turnLimit: whole("The turn time", 10, 3600, " seconds"),
  /** Minutes of active time. */
  timeLimit: z.number(TIME_ERROR).positive(TIME_ERROR).max(1440, TIME_ERROR),
  /** Null is the allowance. */
  callLimit: whole("The call limit", 1, 10_000).nullable(),
  /** Dollars. */
  costLimit: z.number(COST_ERROR).positive(COST_ERROR).nullable(),
});
export type Limits = z.infer<typeof Limits>;

export const Settings = Limits.extend({
  /** A seat's letter. A request may also name the member. */
  drafter: z.string(),
  neutralDrafter: z.boolean(),
  floor: z.enum(["turns", "rounds"], "The floor must be turns or rounds."),
  cycles: whole("Cycles", 1, MAX_CYCLES),
  revisions: whole("Revisions", 0, MAX_REVISIONS),
  research: z.boolean(),
  deepResearch: z.boolean(),
  level: z.enum(Level.options, `The level must be one of ${Level.options.join(", ")}.`),
  network: z.boolean(),
  shell: z.boolean(),
  checks: z.array(z.string().trim().min(1, "A check is empty. Give it a command.")).max(20),
  implementLimit: whole("The implementer's time", 60, 14_400, " seconds"),
  failOn: z.enum(
    [...Severity.options, "none"],
    `The severity to fail on must be one of ${Severity.options.join(", ")} or none.`,
  ),
});
export type Settings = z.infer<typeof Settings>;

/** What may change on resuming or reconvening. */
export const Adjustment = Settings.omit({ drafter: true, neutralDrafter: true, failOn: true })
  .partial();
export type Adjustment = z.infer<typeof Adjustment>;
