// The gate, for every text within an event, a prompt or a reply.
import { Refusal } from "../../rules/core/refusal.ts";
import { Gate } from "./gate.ts";

/** Fields that Moot acts on, and that would stop working with a marker in them. */
const EXACT = new Set([
  ...["id", "sha256", "head", "base", "branch", "commit", "merge", "path", "include", "exclude"],
  ...["model", "connectionId", "recipient"],
]);

function hideInField(value: unknown, field: string, gate: Gate): unknown {
  if (typeof value === "string") {
    const hidden = EXACT.has(field) ? value : gate.hide(value);
    if (field !== "checks" || hidden === value) return hidden;
    throw new Refusal(
      "invalid",
      `The check \`${hidden}\` holds a secret, which members and the record would get. ` +
        "Put it in a variable, and name that in MOOT_CLI_ENV_PASSTHROUGH.",
    );
  }
  if (Array.isArray(value)) return value.map((each) => hideInField(each, field, gate));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [name, hideInField(each, name, gate)]),
  );
}

export const hideWithin = <Value>(value: Value, gate: Gate = new Gate()): Value =>
  hideInField(value, "", gate) as Value;
