import { normalize } from "../lib/unicode.ts";
import { advice, mootCommand, Refusal, remedy } from "../rules/core/refusal.ts";

interface Named {
  id?: string;
  name: string;
}

const fold = (text: string): string => normalize(text, "NFC").trim().toLowerCase();

export const sameName = (one: string, other: string): boolean => fold(one) === fold(other);

export function exactly<T extends Named>(items: T[], query: string): T | undefined {
  return items.find(({ id }) => id === fold(query)) ??
    items.find(({ name }) => sameName(name, query));
}

// A shorter start of a random id would catch a mistyped name, such as "a" or "be".
const SHORTEST_ID_PREFIX = 4;

/** By id or name, else by the start of one, so long as only one item fits. */
export function lookUp<T extends Named>(
  items: T[],
  query: string,
  noun: "connection" | "council",
): T {
  const exact = exactly(items, query);
  if (exact) return exact;
  const start = fold(query);
  const fitting = items.filter(({ id, name }) =>
    start && fold(name).startsWith(start) ||
    start.length >= SHORTEST_ID_PREFIX && id?.startsWith(start)
  );
  if (fitting.length === 1) return fitting[0];
  const asked = JSON.stringify(query.slice(0, 80));
  if (fitting.length) {
    throw new Refusal("invalid", `${asked} could be ${namesOf(fitting)}. Give more of the name.`);
  }
  const create = noun === "council"
    ? advice`: run ${mootCommand("councils save")}`
    : remedy("add-connection", ": run `moot connections add`");
  const how = items.length ? `Choose ${namesOf(items)}` : advice`There are none${create}`;
  throw new Refusal("not-found", advice`No ${noun} is called ${asked}. ${how}.`);
}

const MOST_NAMES = 10;

function namesOf(items: Named[]): string {
  const names = items.slice(0, MOST_NAMES).map(({ name }) => `"${name}"`);
  if (items.length > MOST_NAMES) names.push(`one of ${items.length - MOST_NAMES} more`);
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
}

/** The name itself, or with the first number that makes it new. */
export function freeName(items: Named[], stem: string): string {
  let name = stem;
  for (let count = 2; exactly(items, name); count++) name = `${stem} ${count}`;
  return name;
}
