import { dollars, plural } from "../lib/format.ts";
import type { Seat } from "../rules/core/seat.ts";
import { describeCost, type Spending } from "../rules/core/spending.ts";

export function usageLine(spent: Spending): string {
  const [input, cached, output] = [spent.input, spent.cachedInput, spent.output]
    .map((tokens) => tokens.toLocaleString("en"));
  const saved = spent.saved > 0 ? `, saving ${dollars(spent.saved)}` : "";
  const tokens = `${input} tokens in${
    spent.cachedInput ? ` (${cached} cached${saved})` : ""
  }, ${output} out`;
  return [plural(spent.calls, "call"), spent.input > 0 && tokens, describeCost(spent)].filter(
    Boolean,
  ).join(" · ");
}

export function seatLine({ name, type, model, perspective }: Seat): string {
  return `${name} (${[type, model !== type && model].filter(Boolean).join(", ")})${
    perspective ? `: ${perspective}` : ""
  }`;
}
