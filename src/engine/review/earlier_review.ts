// Finds the review that a new one follows.
import { writes } from "../../rules/core/levels.ts";
import { isLive } from "../../rules/core/log.ts";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import { examines, type Meeting } from "../../rules/meeting/state.ts";
import { verdictGaps } from "../../rules/meeting/verdict.ts";
import { findingsOf } from "../../rules/review/findings.ts";
import type { ComparedFacts } from "../../workspace/uncovered.ts";
import type { Engine } from "../engine.ts";

/** Of one folder. Each costs a read of its log, and to miss one costs only a whole search. */
const MOST_LOOKED_AT = 100;

/** The commit that a change is against. */
export const startOf = ({ change, head }: ComparedFacts): string | null =>
  change?.fork?.commit ?? head;

/** A pull request, the commits that were named, or a branch. A detached head is only itself. */
function lineOfWork({ target, branch, head }: ComparedFacts): unknown[] {
  if (target?.pullRequest) return [target.pullRequest.url, target.pullRequest.base];
  if (target && target.kind !== "staged") return [target.name, target.end];
  return [target?.kind, branch ?? head];
}

function isSameWork(one: ComparedFacts, other: ComparedFacts): boolean {
  const [first, second] = [one, other].map((facts) =>
    JSON.stringify([
      facts.origin,
      lineOfWork(facts),
      !!facts.change,
      facts.change?.paths?.toSorted(),
      facts.change?.whole,
    ])
  );
  // These name their base, and stay the same work through a rebase.
  const namesBase = one.target?.kind === "pr" || one.target?.kind === "range";
  return first === second &&
    (namesBase || one.change?.base === other.change?.base || startOf(one) === startOf(other));
}

/** An incomplete one covers nothing, but to pass over it would lose what it found. */
function isFollowed(meeting: Meeting): boolean {
  if (!examines(meeting) || meeting.simulated || writes(meeting.settings.level) || meeting.work) {
    return false;
  }
  return !verdictGaps(meeting).length ||
    findingsOf(meeting).findings.some(({ since }) => since !== "open");
}

export async function earlierReview(
  { catalog, scheduler }: Engine,
  playbook: string,
  facts: ComparedFacts,
): Promise<{ meeting: Meeting; facts: WorkspaceFacts } | null> {
  const closed = catalog.all()
    .filter(({ folder, status }) => folder === facts.path && !isLive(status))
    .sort((a, b) => b.updatedAt - a.updatedAt).slice(0, MOST_LOOKED_AT);
  for (const { id } of closed) {
    // One that has just been deleted, or is damaged, covers nothing.
    const meeting = await scheduler.read(id).catch(() => null);
    if (meeting?.procedure !== "meeting" || meeting.playbook !== playbook) continue;
    const { workspace } = meeting;
    if (workspace && isSameWork(workspace, facts) && isFollowed(meeting)) {
      return { meeting, facts: workspace };
    }
  }
  return null;
}
