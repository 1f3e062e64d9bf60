import * as z from "zod";

export const PostOutcome = z.discriminatedUnion("posted", [
  z.object({
    posted: z.literal(true),
    url: z.string().describe("Of the review that holds the summary"),
    added: z.number().describe("New comments"),
    edited: z.number().describe("Earlier comments that were brought up to date"),
    warnings: z.array(z.string()),
  }),
  z.object({
    posted: z.literal(false),
    reason: z.string(),
    summary: z.string().describe("The review as Markdown, to show somewhere else"),
    annotations: z.array(z.string()).describe("Its findings as GitHub Actions' workflow commands"),
  }),
]);
export type PostOutcome = z.infer<typeof PostOutcome>;
