import type { Status } from "./log.ts";
import type { ProcedureName } from "./traits.ts";

/** What the history lists of a meeting or jury. Derived from its log. */
export interface Outline {
  id: string;
  procedure: ProcedureName;
  /** The start of the brief or question, on one line. */
  subject: string;
  status: Status;
  createdAt: number;
  updatedAt: number;
  /** The log's length when this was derived. */
  seq: number;
  members: string[];
  /** That of the latest session. */
  verdict: { code: string; label: string } | null;
  simulated: boolean;
  /** A candidate commit is waiting for Apply or Discard. */
  unapplied: boolean;
  /** The workspace's path. */
  folder?: string;
  /** Empty unless it was reconvened. Absent from a card that release 0.1.0 wrote. */
  sessions?: SessionOutline[];
}

/** One question of a reconvened meeting. */
export interface SessionOutline {
  session: number;
  /** Its start, on one line. */
  question: string;
  verdict: Outline["verdict"];
  firstEntry: string | null;
  answerEntry: string | null;
  updatedAt: number;
}

/** A searchable piece of a meeting or jury. */
export interface Passage {
  field: "brief" | "documents" | "members" | "answer" | "transcript";
  text: string;
  /** The entry's id, or the document's name. */
  ref?: string;
}
