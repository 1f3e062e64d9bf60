// A result in words, before it is set for a terminal, Markdown or HTML. All its strings are plain
// text except `prose`, which is a member's or the owner's Markdown. Within a line, their words
// go through `quoted`.

export interface ReportSection {
  heading: string;
  /** For linking to it. */
  anchor?: string;
  prose?: string;
  items?: string[];
  /** Shown verbatim, each in a block of its own, such as a check's output. */
  verbatim?: string[];
}

/** How a jury, or one session of a meeting, came out. */
export interface OutcomeWords {
  heading: string;
  tone: "good" | "warn" | "bad";
  exit: number;
  /** The count, and how it came about. */
  standfirst: string[];
  answer: string | null;
  /** What stands with the answer: dissent, findings, checks, caveats. */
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

/** Leaves out the lists that have nothing in them. */
export const lists = (
  sections: Record<string, (string | false | null | undefined)[]>,
): ReportSection[] =>
  Object.entries(sections)
    .map(([heading, items]) => ({ heading, items: items.filter((item): item is string => !!item) }))
    .filter(({ items }) => items.length);
