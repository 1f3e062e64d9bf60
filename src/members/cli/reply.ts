// What every member that is a program makes of its run.
import { type Fault, NO_USAGE, type Usage } from "../../rules/core/call.ts";
import { adviceOf } from "../../rules/core/refusal.ts";
import type { Price } from "../../rules/core/seat.ts";
import type { Member } from "../member.ts";

export const STOPPED: Fault = { kind: "stopped", message: "The call was stopped." };

/** A program that fails may report no tokens, whatever it had spent: that cost is unknown. */
export function costAt(
  price: Price | null | undefined,
  tokens: Omit<Usage, "cost">,
): number | null {
  const { input, cachedInput, output } = tokens;
  if (!price || (!input && price.input + price.output > 0)) return null;
  const fresh = (input - cachedInput) * price.input;
  return (fresh + cachedInput * price.cachedInput + output * price.output) / 1e6;
}

/** An error here means that the program never ran. */
export const neverThrowing = (speak: Member["speak"]): Member => ({
  speak: (call) =>
    speak(call).catch((error) => ({
      text: "",
      usage: NO_USAGE,
      sources: [],
      fault: { kind: "final", ...adviceOf(error) },
    })),
});
