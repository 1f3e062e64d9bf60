import * as z from "zod";
import { knownCost, type Spending } from "../rules/core/spending.ts";

export const UsageResult = z.object({
  input: z.number(),
  cachedInput: z.number(),
  output: z.number(),
  cost: z.number().nullable().describe("Dollars; null when a price is unknown"),
  subscriptionCalls: z.number(),
});

export function usageResult(spent: Spending): z.infer<typeof UsageResult> {
  const { input, cachedInput, output, subscriptionCalls } = spent;
  return { input, cachedInput, output, cost: knownCost(spent), subscriptionCalls };
}
