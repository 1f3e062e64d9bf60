// What a provider's or a coding CLI's words say about asking again.
import type { Fault } from "../rules/core/call.ts";

/** The same request would be refused again, and repeating it can get an account suspended. */
export const POLICY_REFUSAL =
  /(cyber|bio|content)_policy|policy_violation|invalid_prompt|content_filter|(usage|content|content management|content filtering) polic(y|ies)|(was|been) flagged/i;
export const AFTER_REFUSAL = "Reword the brief, or seat another model.";

const OVERLOAD_STATUSES = [429, 502, 503, 504, 529];
const OVERLOAD =
  /overload|rate[ _-]?limit|slow_down|too many requests|(at|over|of) capacity|high demand|resource_exhausted|unavailable/i;

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const AMOUNT =
  /(\d+(?:\.\d+)?) ?(ms|milliseconds?|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?)(?![a-z])/gi;
const TOLD_WAIT = new RegExp(
  `(?:(?:try again|retry|retrying) (?:in|after)|please wait|"retryDelay":) ?"?((?:${AMOUNT.source} ?)+)`,
  "i",
);

/** As in "try again in 11.054s" or "in 1m30s", "retry after 20 seconds" and Gemini's `retryDelay`. */
export function waitNamedIn(words: string): number | undefined {
  let total = 0;
  for (const [, amount, unit] of (words.match(TOLD_WAIT)?.[1] ?? "").matchAll(AMOUNT)) {
    total += Number(amount) * UNIT_MS[/^(ms|mil)/i.test(unit) ? "ms" : unit[0].toLowerCase()];
  }
  return total > 0 && Number.isFinite(total) ? Math.ceil(total) : undefined;
}

/** `status` is left out where the provider gave none. */
export function outageIn(words: string, status?: number): Fault["outage"] {
  if (OVERLOAD_STATUSES.includes(status ?? 0) || OVERLOAD.test(words)) return "overload";
  return status ? "error" : undefined;
}
