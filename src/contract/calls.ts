// What is kept of a call to a model, so that the owner can see why it failed.
import * as z from "zod";

const Texts = z.record(z.string(), z.string());

/** One HTTP request, or one run of a program. */
export const Transfer = z.object({
  target: z.string().describe("The method and address, or the command line"),
  requestHeaders: Texts,
  files: Texts.describe("What Moot wrote for a program to read"),
  request: z.string().describe("The body, or a program's standard input"),
  status: z.number().nullable().describe("The HTTP status, if an answer came"),
  exitStatus: z.number().nullable(),
  responseHeaders: Texts,
  response: z.string().describe("The body, or a program's standard output"),
  errors: z.string().describe("Why no answer came, or a program's standard error"),
});
export type Transfer = z.infer<typeof Transfer>;

export const CallSummary = z.object({
  id: z.string(),
  at: z.number(),
  ms: z.number(),
  meeting: z.string().nullable().describe("Null for a connection's test"),
  step: z.string(),
  connection: z.string(),
  model: z.string(),
  status: z.number().nullable().describe("The HTTP status of its last request"),
  requestId: z.string().nullable().describe("The provider's id for its last request"),
  fault: z.object({ kind: z.string(), message: z.string() }).nullable(),
});
export type CallSummary = z.infer<typeof CallSummary>;

export const CallDetail = CallSummary.extend({ transfers: z.array(Transfer) });
export type CallDetail = z.infer<typeof CallDetail>;
