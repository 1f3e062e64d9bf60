import * as z from "zod";
import { knownCost, type Spending } from "../rules/core/spending.ts";

export const UsageResult = z.object({
  input: z.number().describe("Tokens sent"),
  cachedInput: z.number().describe("Tokens read from a provider's cache"),
  output: z.number().describe("Tokens written, thinking included"),
  cost: z.number().nullable().describe("Dollars; null when a price is unknown"),
  subscriptionCalls: z.number().describe("Calls on a subscription, which add no dollars"),
});

export function usageResult(spent: Spending): z.infer<typeof UsageResult> {
  const { input, cachedInput, output, subscriptionCalls } = spent;
  return { input, cachedInput, output, cost: knownCost(spent), subscriptionCalls };
}
