// What a review takes over from the one before it.
import type { Diff, WorkspaceFacts } from "../core/workspace.ts";
import type { ReviewRecall, ReviewUpdate } from "./recall_events.ts";

export interface Following {
  recall?: ReviewRecall;
  session: number;
  workspace: WorkspaceFacts | null;
}

/** A reconvened review searches everything, and follows on from its own last session. */
export const recallOf = ({ recall, session }: Following): ReviewRecall | null =>
  session === 1 && recall || null;

export const updateOf = (meeting: Following): ReviewUpdate | null =>
  recallOf(meeting)?.update ?? null;

/** The change under review or, after an earlier review, what that one did not cover. */
export const diffToSearch = (meeting: Following): Diff | undefined =>
  updateOf(meeting)?.diff ?? meeting.workspace?.change?.diff;

export function searchScope({ update }: ReviewRecall): "all" | "changes" | "nothing" {
  return !update ? "all" : update.diff.files.length ? "changes" : "nothing";
}

/** The earlier review had the same code, on the same terms. */
export function isUnchanged(meeting: Following): boolean {
  const recall = recallOf(meeting);
  return !!recall && !recall.changed && searchScope(recall) === "nothing";
}
