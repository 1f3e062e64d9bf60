// The statistics as the terminal shows them.
import type { Stats } from "../contract/stats.ts";
import {
  MEMBER_MEASURES,
  NOTHING_COUNTED,
  outcomeLines,
  spendInWords,
  spendTables,
  totalInWords,
  unreadableInWords,
  WHAT_COUNTS,
} from "../contract/stats_words.ts";
import { bold, clip, dim, table } from "./terminal.ts";

const NAME_WIDTH = 48;

const nameCell = (name: string): string => clip(name, NAME_WIDTH, "end");

export function statsText(stats: Stats): string {
  const { meetings, unreadable, members } = stats;
  if (!meetings && !unreadable) return NOTHING_COUNTED;
  return [
    bold(totalInWords(stats)),
    unreadable && unreadableInWords(unreadable),
    ...spendTables(stats).map(({ heading, rows }) =>
      table([
        [heading, "Calls", "Cost"].map(bold),
        ...rows.map(({ name, spend }) => [nameCell(name), `${spend.calls}`, spendInWords(spend)]),
      ])
    ),
    table([
      ["Member", ...MEMBER_MEASURES.map(({ heading }) => heading)].map(bold),
      ...members.map((member) => [
        nameCell(member.model),
        ...MEMBER_MEASURES.map(({ words }) => words(member)),
      ]),
    ]),
    outcomeLines(stats).join("\n"),
    dim(WHAT_COUNTS),
  ].filter(Boolean).join("\n\n");
}
