// What clients may ask of a fix.
import * as z from "zod";
import { MeetingRequest } from "./meeting_requests.ts";
import { ownerText } from "./owner_text.ts";

export const FixRequest = MeetingRequest.pick({
  members: true,
  council: true,
  settings: true,
  acknowledgeFullAccess: true,
}).extend({
  findings: z.array(z.string()).optional().describe("Their ids. By default, all that stand."),
  note: ownerText("The note").optional(),
});
export type FixRequest = z.infer<typeof FixRequest>;
