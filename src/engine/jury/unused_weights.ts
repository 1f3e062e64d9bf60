// A weight rule is for a model, so it stops applying when no connection has that model.
import type { Roster } from "../../connections/roster.ts";
import { topicLabel } from "../../rules/jury/topics.ts";
import type { WeightRule } from "../../rules/jury/weights.ts";

export const modelOf = async (roster: Roster, connection: string): Promise<string> =>
  (await roster.describe(await roster.connections.find(connection))).model;

/** The models that have rules and no connection. */
export async function unusedModels(roster: Roster, rules: WeightRule[]): Promise<string[]> {
  const unused = new Set(rules.map(({ model }) => model));
  for (const connection of unused.size ? await roster.connections.list() : []) {
    unused.delete((await roster.describe(connection)).model);
  }
  return [...unused];
}

/** Warns of the rules that applied to a connection before its model changed. */
export function leftBehind(rules: WeightRule[], before: string, after: string): string[] {
  const left = rules.filter(({ model }) => model === before && model !== after)
    .map(({ topic, multiplier }) => `${multiplier} on ${topicLabel(topic)}`);
  if (!left.length) return [];
  return [
    `The jury weights of ${before} (${
      left.join(", ")
    }) do not pass to ${after}. Set them again to keep them.`,
  ];
}
