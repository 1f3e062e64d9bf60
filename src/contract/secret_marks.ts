// The marker that stands in a secret's place, and how the owner is told where one stood.
import { someNames } from "../lib/format.ts";

export const MARKER = /\[secret-withheld-[0-9a-f]{8}\]/g;

export const markerOf = (fingerprint: string): string =>
  `[secret-withheld-${fingerprint.slice(0, 8)}]`;

export const markersIn = (text: string): string[] => text.match(MARKER) ?? [];

/** Names a file's first secret, and counts the rest: "config.py:3 (github key), and 2 more". */
export function describeSecrets(file: string, secrets: { line: number; kind: string }[]): string {
  const [{ line, kind }, ...rest] = secrets;
  const more = rest.filter((one) => !(one.kind === kind && kind === "private key")).length;
  return `${file}:${line} (${kind})${more ? `, and ${more} more` : ""}`;
}

const CLOSED_NAMED = 8;

/** What a coding CLI, and the record, is told of what was closed to it. Empty if nothing was. */
export function describeClosed(names: string[]): string[] {
  if (!names.length) return [];
  const named = someNames(names.map((name) => name.slice(-60)), CLOSED_NAMED);
  return [`Closed, as they may hold secrets: ${named}`];
}
