// How the fronts ask for the history and word it. The browser runs this, so the schemas are apart.
import { byteSize } from "../lib/format.ts";
import type { Outline } from "../rules/core/outline.ts";
import { TRAITS } from "../rules/core/traits.ts";
import type { Alike, Hit, Listed, Recalled, Space } from "./history_responses.ts";

export interface Filter {
  archived?: boolean;
  /** All of them must be on the meeting. */
  tags?: string[];
  project?: string;
}

export interface Query extends Filter {
  search?: string;
  offset?: number;
  limit?: number;
}

/** Its page in the web app. */
export const pathOf = ({ procedure, id }: Pick<Outline, "procedure" | "id">): string =>
  `${TRAITS[procedure].path}/${id}`;

/** How it stands, in a few words. A simulated one says so first, where no clipping hides it. */
export function statusLine(outline: Outline, statusLabel: string = outline.status): string {
  const { status, verdict, simulated, procedure } = outline;
  const state = status === "complete" && verdict ? verdict.label : statusLabel;
  return [simulated && "Demo", TRAITS[procedure].badge, state].filter(Boolean).join(" · ");
}

export const dayOf = (at: number): string => new Date(at).toISOString().slice(0, 10);

export const alikeLine = ({ procedure, verdict, turnedOutWrong, updatedAt }: Alike): string =>
  [TRAITS[procedure].badge, verdict?.label, turnedOutWrong && "Turned out wrong", dayOf(updatedAt)]
    .filter(Boolean).join(" · ");

/** A meeting as a row for each of its questions, with that question's verdict and hits. */
export function rowsOf(meeting: Listed): Listed[] {
  if (!meeting.sessions?.length) return [meeting];
  return meeting.sessions.map(({ session, question, verdict, updatedAt }) => ({
    ...meeting,
    title: session === 1 ? meeting.title : question,
    status: verdict ? "complete" : meeting.status,
    verdict,
    updatedAt,
    hits: meeting.hits.filter((hit) => (hit.session ?? 1) === session),
  }));
}

/** The same, each with its own answer. */
export const recalledRowsOf = (meeting: Recalled): (Listed & { decided: string })[] =>
  rowsOf(meeting).map((row, at) => ({ ...row, decided: meeting.decisions[at].decided }));

export function arithmeticOf(space: Space): [name: string, value: string, how: string][] {
  const meetings = (count: number) => count.toLocaleString("en");
  return [
    ["Free", byteSize(space.free), `of a disk of ${byteSize(space.disk)}`],
    ["Reserve", byteSize(space.reserve), "max(2 GiB, a tenth of the disk)"],
    ["Growth", byteSize(space.growth), "max(0, min(free ÷ 2, free − reserve))"],
    ["Unit", byteSize(space.unit), "max(256 KiB, the 90th-percentile meeting)"],
    ["Kept", meetings(space.kept), "meetings that are not pinned or archived"],
    ["Room", meetings(space.room), "kept + growth ÷ unit"],
  ];
}

/** Where a hit stands, in words. */
export function placeOf({ field, ref }: Hit): string {
  if (field === "documents") return ref ?? "document";
  return ref ? `${field} ${ref}` : field;
}

/** Labels are the same whatever their case. */
export const sameLabel = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
