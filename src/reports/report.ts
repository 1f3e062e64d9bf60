// A result in words, before it is set for a terminal, Markdown or HTML. All its strings are plain
// text except `prose`, which is a member's or the owner's Markdown.

export interface Section {
  heading: string;
  /** For linking to it. */
  anchor?: string;
  prose?: string;
  items?: string[];
  /** Shown verbatim, such as a check's output. */
  verbatim?: string;
}

export interface Report {
  heading: string;
  tone: "good" | "warn" | "bad";
  exit: number;
  /** The count, and how it came about. */
  standfirst: string[];
  answer: string | null;
  /** What stands with the answer: dissent, findings, checks, caveats. */
  sections: Section[];
  /** Calls, tokens and cost. */
  usage: string;
  /** The question, the members and the transcript. */
  record: Section[];
}

/** Leaves out the lists that have nothing in them. */
export const lists = (sections: Record<string, (string | false | null | undefined)[]>): Section[] =>
  Object.entries(sections)
    .map(([heading, items]) => ({ heading, items: items.filter((item): item is string => !!item) }))
    .filter(({ items }) => items.length);
