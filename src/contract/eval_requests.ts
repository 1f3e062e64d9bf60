import * as z from "zod";
import { JuryRequest } from "./jury_requests.ts";

const PARALLEL = "The number of questions at once must be a whole number from 1 to 32.";

export const EvalRequest = JuryRequest.pick({
  members: true,
  council: true,
  judge: true,
  debate: true,
  limits: true,
}).extend({
  file: z.strictObject({
    name: z.string().trim().min(1).max(300),
    base64: z.string().describe("Its bytes: JSON lines or CSV"),
  }),
  meeting: z.boolean().optional().describe("Put each question to a meeting too"),
  parallel: z.int(PARALLEL).min(1, PARALLEL).max(32, PARALLEL).optional(),
});
export type EvalRequest = z.infer<typeof EvalRequest>;
