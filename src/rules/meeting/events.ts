import * as z from "zod";
import { CitedCommand } from "../core/cited_command.ts";
import { ShownDocument } from "../core/document.ts";
import { Convened, Replied, Rules, SharedEvent } from "../core/events.ts";
import { Seat } from "../core/seat.ts";
import { StoredSettings } from "../core/stored_settings.ts";
import { CheckResult, Commit, WorkspaceFacts } from "../core/workspace.ts";
import { LedgerFields, Proved, RaisedFinding } from "../review/events.ts";
import { FileLookup } from "../review/file_lookup.ts";
import { FixPlan, Retested } from "../review/fix_events.ts";
import { Dismissal, ReviewRecall } from "../review/recall_events.ts";

export const Stance = z.enum(["agree", "disagree", "need-info"]);
export type Stance = z.infer<typeof Stance>;

export const Vote = z.enum(["approve", "object", "abstain"]);
export type Vote = z.infer<typeof Vote>;

export const CloseReason = z.enum([
  "consent",
  "consensus",
  "questions",
  "examined",
  "unheard",
  "stalled",
  "budget",
]);
export type CloseReason = z.infer<typeof CloseReason>;

export const VerdictCode = z.enum([
  "incomplete",
  "checks-failed",
  "objections",
  "findings",
  "unsettled",
  "approved",
]);
export type VerdictCode = z.infer<typeof VerdictCode>;

const EntryQuote = z.object({ entry: z.string(), quote: z.string() });
export type EntryQuote = z.infer<typeof EntryQuote>;

/** A quote from a file or document, with what Moot found on looking it up. */
export const Evidence = z.object({
  source: z.enum(["file", "document"]),
  name: z.string(),
  line: z.number().nullable(),
  quote: z.string(),
  found: FileLookup,
});
export type Evidence = z.infer<typeof Evidence>;

const Claim = z.object({ claim: z.string(), condition: z.string() });
export type Claim = z.infer<typeof Claim>;

const commands = z.array(CitedCommand).optional();

export const Move = z.discriminatedUnion("step", [
  LedgerFields.extend({
    step: z.literal("opening"),
    commands,
    position: z.string().optional(),
    assumptions: z.array(z.string()),
    risk: z.string(),
    criteria: z.array(z.string()),
  }),
  LedgerFields.extend({
    step: z.literal("floor"),
    commands,
    /** A turn in a review takes none. */
    stance: Stance.optional(),
    /** Whether it still holds the position that it opened with. */
    holds: z.boolean().optional(),
    answers: EntryQuote.nullable(),
    concedes: z.array(EntryQuote),
    objections: z.array(Claim.extend({ entry: z.string() })),
    resolves: z.array(z.string()),
    settle: z.string(),
    needs: z.string(),
    nominates: z.string(),
    evidence: z.array(Evidence),
  }),
  LedgerFields.extend({
    step: z.literal("draft"),
    /** The point that the members must debate first. The reply is then no candidate. */
    divided: z.string().optional(),
    resolves: z.array(z.string()),
    findings: z.array(RaisedFinding),
    unexamined: z.array(z.string()),
  }),
  LedgerFields.extend({
    step: z.literal("ballot"),
    commands,
    vote: Vote,
    holds: z.boolean().optional(),
    concedes: z.array(EntryQuote).optional(),
    reason: z.string(),
    objections: z.array(Claim),
    /** The fact that a voter who does not approve lacks. */
    needs: z.string().optional(),
  }),
]);
export type Move = z.infer<typeof Move>;
export type StepName = Move["step"];
export type MoveOf<Name extends StepName> = Extract<Move, { step: Name }>;

/** A change in who sits. A successor takes a new seat, so that nobody's words change hands. */
export const Seating = z.object({
  excused: z.array(z.string()),
  replaced: z.array(z.object({ seat: z.string(), by: Seat })),
  drafter: z.string().optional(),
});
export type Seating = z.infer<typeof Seating>;

/** What resuming and reconvening both record. */
const Restarted = z.object({
  rules: Rules.optional(),
  changes: StoredSettings.partial(),
  seating: Seating.optional(),
  /** Present when the folder was surveyed again. */
  workspace: WorkspaceFacts.optional(),
});

const enclosed = z.array(ShownDocument).optional();

export const MeetingEvent = z.discriminatedUnion("type", [
  ...SharedEvent.options,
  Convened.extend({
    procedure: z.literal("meeting"),
    brief: z.string(),
    /** What to call it, where the brief is a playbook's and so says nothing of this meeting. */
    subject: z.string().optional(),
    settings: StoredSettings,
    workspace: WorkspaceFacts.nullable(),
    playbook: z.string().nullable(),
    /** Members search for findings, and examine them. */
    review: z.boolean(),
    /** The findings of a review that it is to fix. */
    fix: FixPlan.optional(),
    /** The review that it follows, and the findings that the owner has dismissed. */
    recall: ReviewRecall.optional(),
    dismissals: z.array(Dismissal).optional(),
    /** The jury that this meeting takes further. */
    from: z.string().nullable(),
  }),
  Replied.extend({ move: Move.optional(), salvaged: LedgerFields.optional() }),
  z.object({ type: z.literal("owner-spoke"), text: z.string(), documents: enclosed }),
  z.object({ type: z.literal("committed"), commit: Commit }),
  z.object({ type: z.literal("commit-refused"), reason: z.string() }),
  z.object({ type: z.literal("checked"), results: z.array(CheckResult) }),
  Proved,
  Retested,
  z.object({
    type: z.literal("closed"),
    verdict: VerdictCode,
    stopReason: CloseReason.nullable(),
  }),
  Restarted.extend({
    type: z.literal("resumed"),
    note: z.string().optional(),
    /** Run the checks again, even if they finished. */
    recheck: z.boolean().optional(),
  }),
  Restarted.extend({
    type: z.literal("reconvened"),
    instruction: z.string(),
    documents: enclosed,
    dismissals: z.array(Dismissal).optional(),
  }),
  z.object({ type: z.literal("applied"), commit: z.string(), merge: z.string() }),
  z.object({ type: z.literal("discarded") }),
  /** The owner's word on a session's verdict. Null takes it back. */
  z.object({ type: z.literal("turned-out"), session: z.int(), right: z.boolean().nullable() }),
]);
export type MeetingEvent = z.infer<typeof MeetingEvent>;
export type EventOf<Type extends MeetingEvent["type"]> = Extract<MeetingEvent, { type: Type }>;
