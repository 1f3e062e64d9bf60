// The events that meetings and juries share.
import * as z from "zod";
import { Activity, Fault, FilesRead, Part, Remedies, Source, Usage } from "./call.ts";
import { ShownDocument } from "./document.ts";
import { Seat, Sizes } from "./seat.ts";

/** The rules that hold from an event on. Rules 1 named them in the first event only. */
export const Rules = z.int().positive();

/** The fields of every log's first event. */
export const Convened = z.object({
  type: z.literal("convened"),
  rules: Rules,
  id: z.string(),
  seats: z.array(Seat),
  documents: z.array(ShownDocument),
  council: z.string().nullable(),
});
export type Convened = z.infer<typeof Convened>;

/** Whose call an event is about. `part` tells a seat's calls in one batch apart. */
const CallName = z.object({ seat: z.string(), part: z.number().optional() });
export type CallName = z.infer<typeof CallName>;

/** One model call. It has a `move` or a `fault`, never both. */
export const Replied = CallName.extend({
  type: z.literal("replied"),
  prose: z.string(),
  fault: Fault.optional(),
  /** The whole call's, its `billed` requests included. Absent when no call was made. */
  usage: Usage.optional(),
  /** For a priced model that reported no usage: the most that the rest can have cost. */
  exposure: z.number().optional(),
  /** The seat's from now on, as the provider counted the prompt otherwise than Moot. */
  countFactor: z.number().optional(),
  sources: z.array(Source).optional(),
  activity: z.array(Activity).optional(),
  /** What this member was not shown whole. */
  unread: z.array(z.string()).optional(),
  /** What it read in this call and had not read before. */
  read: z.array(FilesRead).optional(),
  /** How many of each document's pictures it was sent, by the document's id. */
  images: z.record(z.string(), z.number()).optional(),
  /** The seat's sizes from here on. With less room for text or pictures, the member is asked again. */
  resized: Sizes.optional(),
});
export type Replied<Move = unknown> = z.infer<typeof Replied> & {
  move?: Move;
  /** Beside a fault: the part of a move that must not be lost with the reply. */
  salvaged?: Partial<Move>;
};

export const Measures = Seat.pick({
  contextTokens: true,
  contextGuessed: true,
  maxOutputTokens: true,
  outputTokens: true,
  thinkingTokens: true,
  effort: true,
  maxImages: true,
  price: true,
})
  .extend(Seat.pick({ model: true, family: true }).partial().shape);

export const SharedEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("started") }),
  /** Opens a batch. Its members see only what stood on the record before this event. */
  z.object({
    type: z.literal("called"),
    step: z.string(),
    seats: z.array(z.string()),
    /** One for each of `seats`, which may then name a seat more than once. */
    parts: z.array(Part).optional(),
  }),
  /** A paid request is about to be sent. If a crash follows, a cost limit counts `exposure`. */
  CallName.extend({ type: z.literal("requested"), exposure: z.number() }),
  /** One request of a tool loop has ended. */
  CallName.extend({
    type: z.literal("billed"),
    usage: Usage,
    exposure: z.number().optional(),
  }),
  /** The owner has corrected a connection's context size or price, or an unheard juror's model. */
  z.object({ type: z.literal("remeasured"), seats: z.array(Measures) }),
  /** The machine slept, or its clock was set. Only `awakeMs` has passed since the last event. */
  z.object({ type: z.literal("clock-jumped"), awakeMs: z.number() }),
  z.object({ type: z.literal("documents-shown"), documents: z.array(ShownDocument) }),
  z.object({
    type: z.literal("halted"),
    status: z.enum(["paused", "cancelled", "limited", "failed", "interrupted"]),
    reason: z.string(),
    remedies: Remedies,
  }),
]);
export type SharedEvent = z.infer<typeof SharedEvent>;
export type Halted = Extract<SharedEvent, { type: "halted" }>;
