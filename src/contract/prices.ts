import * as z from "zod";

export const PriceUpdate = z.object({
  fetchedAt: z.number().nullable().describe("Of the prices in use. Null for those that shipped."),
  problem: z.string().nullable().describe("Why they could not be updated."),
});
export type PriceUpdate = z.infer<typeof PriceUpdate>;
