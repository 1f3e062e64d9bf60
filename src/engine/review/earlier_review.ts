// Finds the complete review that a new one follows.
import { writes } from "../../rules/core/levels.ts";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import { examines, type Meeting } from "../../rules/meeting/state.ts";
import { verdictGaps } from "../../rules/meeting/verdict.ts";
import type { Engine } from "../engine.ts";

/** Of one folder. Each costs a read of its log, and to miss one costs only a whole search. */
const MOST_LOOKED_AT = 100;

/** The commit that a change is against. */
export const startOf = ({ change, head }: WorkspaceFacts): string | null =>
  change?.fork?.commit ?? head;

/** A pull request, the commits that were named, or a branch. A detached head is only itself. */
function lineOfWork({ target, branch, head }: WorkspaceFacts): unknown {
  if (target && target.kind !== "staged") return target.pullRequest?.url ?? target.name;
  return [target?.kind, branch ?? head];
}

function isSameWork(one: WorkspaceFacts, other: WorkspaceFacts): boolean {
  const [first, second] = [one, other].map((facts) =>
    JSON.stringify([
      facts.origin,
      lineOfWork(facts),
      !!facts.change,
      facts.change?.paths,
      facts.change?.whole,
    ])
  );
  return first === second &&
    (one.change?.base === other.change?.base || startOf(one) === startOf(other));
}

const isWhole = (meeting: Meeting): boolean =>
  examines(meeting) && !meeting.simulated && !writes(meeting.settings.level) && !meeting.work &&
  !verdictGaps(meeting).length;

export async function earlierReview(
  { catalog, scheduler }: Engine,
  playbook: string,
  facts: WorkspaceFacts,
): Promise<{ meeting: Meeting; facts: WorkspaceFacts } | null> {
  const closed = catalog.all()
    .filter(({ folder, status }) => folder === facts.path && status === "complete")
    .sort((a, b) => b.updatedAt - a.updatedAt).slice(0, MOST_LOOKED_AT);
  for (const { id } of closed) {
    // One that has just been deleted, or is damaged, covers nothing.
    const meeting = await scheduler.read(id).catch(() => null);
    if (meeting?.procedure !== "meeting" || meeting.playbook !== playbook) continue;
    const { workspace } = meeting;
    if (workspace && isSameWork(workspace, facts) && isWhole(meeting)) {
      return { meeting, facts: workspace };
    }
  }
  return null;
}
