// Reads a drafter's word that the members are divided.
import phrases from "../../../data/prompts/meeting/phrases.json" with { type: "json" };
import { withoutReasoning } from "../../lib/reasoning.ts";
import type { Move } from "../../rules/meeting/events.ts";
import { valuesAfterKey } from "../meanings.ts";
import { type Fields, listOf, type Reading, readReply, textOf, Unreadable } from "../reply.ts";

const NOT_NAMED = "The drafter did not name the point.";

/** A value that is cut off or malformed still says that there is a split. */
function pointIn(value: unknown): string {
  if (typeof value === "symbol") return NOT_NAMED;
  const said = textOf(listOf(value)).replace(/\s+/g, " ");
  if (/^(?:no|false)?\.?$/i.test(said)) return "";
  return /^(?:yes|true)$/i.test(said) || phrases.divide.includes(`"${said}"`) ? NOT_NAMED : said;
}

/**
 * Null if the reply does not say so. It counts wherever it stands, and beside a whole draft too: a
 * needless debate costs a few calls, and a split that is passed over costs the verdict its truth.
 */
export function readDivision(reply: string): Reading<Move> | null {
  const text = withoutReasoning(reply).toWellFormed();
  const divided = [...valuesAfterKey("divided", text)].map(pointIn).findLast(Boolean);
  if (!divided) return null;
  const { prose } = readReply(reply, { fields: ["divided"], deciding: {} }, () => null);
  return { prose, move: { step: "draft", divided, resolves: [], findings: [], unexamined: [] } };
}

/** Once the floor has closed, a split that is named only in the block would reach nobody. */
export function refuseLateDivision({ divided }: Fields): void {
  if (pointIn(divided)) {
    throw new Unreadable(
      "It said `divided`, and the floor has closed. Write the answer, and state the split in it.",
    );
  }
}
