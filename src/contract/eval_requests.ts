import * as z from "zod";
import { MAX_FIXES } from "./eval_limits.ts";
import { JuryRequest } from "./jury_requests.ts";

const PARALLEL = "The number of questions at once must be a whole number from 1 to 32.";
const COMMITS = `The number of commits must be a whole number from 1 to ${MAX_FIXES}.`;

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
  }).optional(),
  repo: z.string().trim().min(1).max(4096).optional()
    .describe("In place of a file: a repository's full path, whose past bugs are reviewed"),
  commits: z.int(COMMITS).min(1, COMMITS).max(MAX_FIXES, COMMITS).optional(),
  meeting: z.boolean().optional().describe("Put each question to a meeting too"),
  parallel: z.int(PARALLEL).min(1, PARALLEL).max(32, PARALLEL).optional(),
});
export type EvalRequest = z.infer<typeof EvalRequest>;
