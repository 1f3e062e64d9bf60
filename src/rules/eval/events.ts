import * as z from "zod";
import { Convened, Rules, SharedEvent } from "../core/events.ts";
import { StoredLimits, StoredSettings } from "../core/stored_settings.ts";
import { WorkspaceFacts } from "../core/workspace.ts";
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

export const BugFile = z.object({
  path: z.string(),
  /** The faulty lines, and the unchanged line that comes before them, numbered as before the fix. */
  places: z.array(z.object({ first: z.int(), last: z.int(), before: z.int() })),
  /** The lines of comment that the fix added, numbered as after it. */
  comments: z.array(z.int()),
});
export type BugFile = z.infer<typeof BugFile>;

/** A commit that fixed a bug. No review is told of it. */
export const PastBug = z.object({
  commit: z.string(),
  subject: z.string(),
  files: z.array(BugFile),
});
export type PastBug = z.infer<typeof PastBug>;

/** An event of one jury, meeting or review. `index` is the place of its question or bug. */
const Asked = z.object({ type: z.literal("asked"), index: z.int().nonnegative() });

export const EvalEvent = z.union([
  SharedEvent,
  Convened.extend({
    procedure: z.literal("eval"),
    /** The question file's, or the repository's. */
    name: z.string(),
    questions: z.array(EvalQuestion),
    /** In place of questions: bugs to review, and the terms of each review. */
    repository: z.object({
      path: z.string(),
      bugs: z.array(PastBug),
      playbook: z.string(),
      brief: z.string(),
      settings: StoredSettings.partial(),
    }).optional(),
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
  Asked.extend({ of: z.enum(["meeting", "review"]), event: MeetingEvent }),
  z.object({ type: z.literal("checked-out"), index: Asked.shape.index, workspace: WorkspaceFacts }),
  z.object({ type: z.literal("closed") }),
  z.object({ type: z.literal("resumed"), rules: Rules, changes: StoredLimits.partial() }),
]);
export type EvalEvent = z.infer<typeof EvalEvent>;
export type AskedEvent = Extract<EvalEvent, { type: "asked" }>;
