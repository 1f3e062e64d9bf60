// Where the seats give less than they seem to. Said before a start, and again with the verdict.
import { searchesBesideTools } from "./search_support.ts";
import type { Seat } from "./seat.ts";
import type { Settings } from "./settings.ts";

const AND = new Intl.ListFormat("en-GB");

/** Providers spell one model's name with a vendor's prefix, a date, a label, or dots for dashes. */
const plainName = (model: string): string =>
  model.toLowerCase().replace(/^.*[\\/]/s, "")
    .replace(/[-@]\d{4}-?\d\d-?\d\d$|[-:]latest$|:free$/, "").replaceAll(".", "-");

const byModel = (seats: Seat[]): Seat[][] => [
  ...Map.groupBy(
    seats.filter(({ type }) => type !== "scripted"),
    ({ family, model }) => `${family} ${plainName(model)}`,
  ).values(),
];

/** A line for each model that holds several seats. */
export function sharedModelWarnings(seats: Seat[]): string[] {
  return byModel(seats).filter((group) => group.length > 1).map((group) =>
    `${AND.format(group.map(({ name }) => name))} are one model (${group[0].model}) in ` +
    `${group.length} seats, so their agreement is not that of independent models.`
  );
}

/** For a verdict. `noun` is what its procedure calls a seat. */
export function independenceLabels(seats: Seat[], noun: "seat" | "juror"): string[] {
  const families = new Set(seats.map(({ family }) => family));
  const family = families.size === 1 && byModel(seats).length > 1
    ? [`Every ${noun} runs one model family (${[...families]}), so they may share blind spots.`]
    : [];
  return [...sharedModelWarnings(seats), ...family];
}

export function researchWarnings(
  seats: Seat[],
  { research, deepResearch, level }: Pick<Settings, "research" | "deepResearch" | "level">,
): string[] {
  const searches = (seat: Seat) => seat.browses && (level === "talk" || searchesBesideTools(seat));
  return (research || deepResearch) && !seats.some(searches)
    ? ["Research is on, but no member can search the web, so outside facts come from memory."]
    : [];
}
