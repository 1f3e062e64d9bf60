// What clients may ask of a meeting.
import * as z from "zod";
import { SeatChoice } from "./connection.ts";
import { ownerText } from "./owner_text.ts";
import { AdjustmentRequest, SettingsRequest } from "./setting_requests.ts";

const Acknowledgements = z.strictObject({
  /** Accepts that uncommitted work is left out of the implementer's checkout. */
  acknowledge: z.boolean().optional(),
  /** Needed each time: it is never remembered. */
  acknowledgeFullAccess: z.boolean().optional(),
});

/** Ids of uploaded documents. */
const attachments = z.array(z.string()).optional();

export const MeetingRequest = Acknowledgements.extend({
  /** May be left out with a playbook or `from`, which supply one. */
  brief: ownerText("The brief").optional(),
  /** These two add to the brief or playbook: what to look at above all, and what the work is for. */
  focus: ownerText("The focus").optional(),
  intent: ownerText("The intent").optional(),
  members: z.array(SeatChoice).optional(),
  /** Null keeps the default council out. */
  council: z.string().nullish(),
  /** These win over the council's, and the council's over the defaults. */
  settings: SettingsRequest.optional(),
  attachments,
  workspace: z.strictObject({
    path: z.string().min(1, "The workspace's path is empty."),
    exclude: z.array(z.string()).optional(),
    include: z.array(z.string()).optional(),
    /** Changed files to summarise instead of sending, and those to send whatever their kind. */
    skip: z.array(z.string()).optional(),
    read: z.array(z.string()).optional(),
    /** Review the commits since this ref too. */
    base: z.string().optional(),
    /** In place of `base`, one of these four: the index, a commit, `A..B` or `A...B`, a pull request. */
    staged: z.boolean().optional(),
    commit: z.string().optional(),
    range: z.string().optional(),
    pr: z.union([z.string(), z.number()]).optional(),
    /** With `staged`, from a hook of `git commit -a`: the index file that git is about to commit. */
    index: z.string().optional(),
    /** Files and folders that narrow the change or, where none is named, are reviewed whole. */
    files: z.array(z.string()).max(1000, "Name at most 1000 files, or their folders.").optional(),
  }).optional(),
  playbook: z.string().optional(),
  /** Ask for checked findings even without a playbook. */
  review: z.boolean().optional(),
  /** Take nothing over from an earlier review of the branch. Dismissals still hold. */
  fresh: z.boolean().optional(),
  /** The id of a jury to take to a full meeting. */
  from: z.string().optional(),
});
export type MeetingRequest = z.infer<typeof MeetingRequest>;

const MemberName = z.string().trim().min(1, "Name a member.");

/** Changes to who sits. A member goes by its name or its seat's letter. */
const SeatingRequest = z.object({
  replace: z.array(
    z.strictObject({ member: MemberName, connection: SeatChoice.shape.connection }),
  ),
  excuse: z.array(MemberName),
  drafter: MemberName,
}).partial();
export type SeatingRequest = z.infer<typeof SeatingRequest>;

export const ResumeRequest = Acknowledgements.extend({
  ...SeatingRequest.shape,
  changes: AdjustmentRequest.optional(),
  note: ownerText("The note").optional(),
  recheck: z.boolean().optional(),
});
export type ResumeRequest = z.infer<typeof ResumeRequest>;

export const ReconveneRequest = Acknowledgements.extend({
  ...SeatingRequest.shape,
  instruction: ownerText("The instruction"),
  attachments,
  changes: AdjustmentRequest.optional(),
});
export type ReconveneRequest = z.infer<typeof ReconveneRequest>;

export const MessageRequest = z.strictObject({ text: ownerText("The message"), attachments });
export type MessageRequest = z.infer<typeof MessageRequest>;
