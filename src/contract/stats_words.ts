// The statistics in words, for the terminal and the page.
import { plural } from "../lib/format.ts";
import { describeCost } from "../rules/core/spending.ts";
import type { MemberStats, Spend, Stats, TrackRecord } from "./stats.ts";

export const NOTHING_COUNTED = "No meeting, jury or eval has been held. Demos do not count.";
export const WHAT_COUNTS =
  "Demos do not count. Deleting a meeting, by hand or by retention, takes it out of every figure.";

export const spendInWords = (spend: Spend): string =>
  describeCost({ ...spend, cost: spend.knownCost });

export const totalInWords = ({ meetings, total }: Stats): string =>
  `${plural(meetings, "meeting")}, ${plural(total.calls, "call")}: ${spendInWords(total)}`;

export const unreadableInWords = (count: number): string =>
  `Left out, as the log cannot be read: ${plural(count, "meeting")}.`;

export interface SpendTable {
  heading: string;
  rows: { name: string; spend: Spend }[];
}

export const spendTables = ({ months, models, repositories }: Stats): SpendTable[] => [
  { heading: "Month", rows: months.map((spend) => ({ name: spend.month, spend })) },
  { heading: "Model", rows: models.map((spend) => ({ name: spend.model, spend })) },
  {
    heading: "Repository",
    rows: repositories.map((spend) => ({ name: spend.repository ?? "No folder", spend })),
  },
];

export interface MemberMeasure {
  heading: string;
  amount(member: MemberStats): number;
  /** The amount is a share, from 0 to 1. */
  share?: boolean;
  words(member: MemberStats): string;
}

const outOf = (part: number, whole: number): string =>
  whole ? `${part.toLocaleString("en")} of ${whole.toLocaleString("en")}` : "none";

export const MEMBER_MEASURES: MemberMeasure[] = [
  {
    heading: "Failed calls",
    amount: ({ failures, asked }) => asked && failures / asked,
    share: true,
    words: ({ failures, asked }) => outOf(failures, asked),
  },
  {
    heading: "Time to reply",
    amount: ({ seconds }) => seconds ?? 0,
    words: ({ seconds }) => seconds === null ? "unknown" : `${seconds.toFixed(1)} s`,
  },
  {
    heading: "Findings it alone found",
    amount: ({ foundAlone, findings }) => findings && foundAlone / findings,
    share: true,
    words: ({ foundAlone, findings }) => outOf(foundAlone, findings),
  },
  {
    heading: "Findings dismissed",
    amount: ({ dismissed, findings }) => findings && dismissed / findings,
    share: true,
    words: ({ dismissed, findings }) => outOf(dismissed, findings),
  },
];

export const rightInWords = ({ right, of }: { right: number; of: number }): string =>
  `right ${plural(right, "time")} in ${of.toLocaleString("en")}`;

export const outcomeLines = ({ outcomes }: Stats): string[] =>
  outcomes.map((each) => `Meetings that ended as "${each.verdict}" were ${rightInWords(each)}.`);

/** The lines that stand beside a result's verdict, if it has a track record. */
export function trackRecordLines(
  { trackRecord }: { id: string; trackRecord?: TrackRecord },
): string[] {
  return [trackRecord?.summary, trackRecord?.warning].flatMap((line) => line ?? []);
}
