import type { ListedModel } from "./connection.ts";

export const FREE_MODEL_LIMITS =
  "OpenRouter allows a key 50 calls a day on free models (1,000 once it has bought credits), and " +
  "a meeting takes about 12. Their hosts may train on what you send.";

/** A router among free models is priced at zero too, but would change a member's model each turn. */
export function isFree({ id, price }: Pick<ListedModel, "id" | "price">): boolean {
  return id.endsWith(":free") && !price?.input && !price?.output;
}
