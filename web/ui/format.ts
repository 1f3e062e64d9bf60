export { dollars, plural } from "../../src/lib/format.ts";

export const count = (value: number): string => value.toLocaleString("en");

/** "12.3K". */
export function compact(value: number): string {
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/** "A, B and C". */
export const list = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

export function dateTime(at: number): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
