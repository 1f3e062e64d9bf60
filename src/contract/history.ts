// What clients see of the history: labels, summaries, searches and retention.
import { byteSize } from "../lib/format.ts";
import type { Outline, Passage, SessionOutline } from "../rules/core/outline.ts";
import { TRAITS } from "../rules/core/traits.ts";
import type { Keep } from "./history_requests.ts";

/** Kept outside the log, so that organising a meeting never changes its digest. */
export interface Labels {
  name: string | null;
  pinned: boolean;
  tags: string[];
  project: string | null;
  archived: boolean;
}

export interface Summary extends Outline, Labels {
  /** The name, else the subject. */
  title: string;
}

/** Where a search term stands, with the text around it. */
export interface Hit {
  field: Passage["field"] | "name" | "tags" | "project";
  ref?: string;
  /** In a reconvened meeting, the session that it stands in. */
  session?: number;
  before: string;
  match: string;
  after: string;
}

export interface Listed extends Summary {
  /** One for each search term. */
  hits: Hit[];
}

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

export interface HistoryPage {
  meetings: Listed[];
  more: boolean;
  /** How many meetings a search had to leave out while the index is being rebuilt. */
  unsearched: number;
}

export interface Facet {
  name: string;
  count: number;
}

/** What the history holds, for chips and warnings. */
export interface Overview {
  total: number;
  tags: Facet[];
  projects: Facet[];
  /** The meetings that would be removed to make way for a new one. */
  next: Summary[];
}

/** The disk arithmetic, in bytes. `kept` and `room` count meetings that are not pinned or archived. */
export interface Space {
  used: number;
  disk: number;
  free: number;
  reserve: number;
  growth: number;
  unit: number;
  kept: number;
  room: number;
}

export interface Retention {
  keep: Keep;
  space: Space;
  pinned: number;
  archived: number;
  next: Summary[];
}

/** The `details` of a refusal that asks before retention removes meetings. */
export type Removals = { count: number; first: Summary[] };

/** What deleting a meeting does, a line for each thing. */
export interface Deletion {
  id: string;
  title: string;
  goes: string[];
  stays: string[];
}

export interface Decision
  extends Pick<SessionOutline, "session" | "question" | "verdict" | "updatedAt"> {
  /** The start of the answer, or the jury's verdict. */
  decided: string;
}

export interface Recalled extends Listed {
  /** That of the last decision. */
  decided: string;
  /** One for each question, oldest first. */
  decisions: Decision[];
}

/** Its page in the web app. */
export const pathOf = ({ procedure, id }: Outline): string => `${TRAITS[procedure].path}/${id}`;

/** How it stands, in a few words. A simulated one says so first, where no clipping hides it. */
export function statusLine(outline: Outline, statusLabel: string = outline.status): string {
  const { status, verdict, simulated, procedure } = outline;
  const state = status === "complete" && verdict ? verdict.label : statusLabel;
  return [simulated && "Demo", TRAITS[procedure].badge, state].filter(Boolean).join(" · ");
}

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
