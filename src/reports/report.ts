// A result in words, before it is set for a terminal, Markdown or HTML. All its strings are plain
// text except `prose`, which is a member's or the owner's Markdown. Within a line, their words
// go through `quoted`.

export interface ReportSection {
  /** A list's field in MCP's results. It is public, so it stays when the heading changes. */
  key?: string;
  heading: string;
  /** For linking to it. */
  anchor?: string;
  prose?: string;
  items?: string[];
  /** Shown verbatim, each in a block of its own, such as a check's output. */
  verbatim?: string[];
  /** In place of items that each need several lines, such as findings. */
  parts?: ReportSection[];
}

/** How a jury, or one session of a meeting, came out. */
interface OutcomeWords {
  heading: string;
  tone: "good" | "warn" | "bad";
  exit: number;
  /** The lines under the heading: the tally, and the caveats on it. */
  standfirst: string[];
  answer: string | null;
  /** The lists under the answer: dissent, findings, checks, caveats. */
  sections: ReportSection[];
  /** Calls, tokens and cost. */
  usage: string;
}

export interface Report extends OutcomeWords {
  /** The question, the members and the transcript. */
  record: ReportSection[];
}

export interface Outcome extends OutcomeWords {
  /** Null unless the meeting was reconvened, and so has several. */
  question: { heading: string; text: string } | null;
  digest: string;
}

/** The latest outcome, with those before it. */
export interface WholeReport extends Report, Outcome {
  earlier: Outcome[];
}

/** Where a list's heading is not simply its key in words. */
const HEADINGS: Record<string, string> = {
  heard_but_not_counted: "Heard, but not counted",
  questions: "Questions for you",
};

const headingFor = (key: string): string =>
  HEADINGS[key] ?? key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");

/** A section for each key whose list has something in it. */
export const lists = (
  sections: Record<string, (string | false | null | undefined)[]>,
): ReportSection[] =>
  Object.entries(sections)
    .map(([key, items]) => ({ key, items: items.filter((item): item is string => !!item) }))
    .filter(({ items }) => items.length)
    .map((list) => ({ ...list, heading: headingFor(list.key) }));
