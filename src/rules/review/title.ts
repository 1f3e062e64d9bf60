import { someNames } from "../../lib/format.ts";
import type { WorkspaceFacts } from "../core/workspace.ts";

const MOST_NAMED = 3;

/** Empty where the review keeps to no paths. */
export const namePaths = (paths: string[] = []): string => someNames(paths, MOST_NAMED);

/** Such as "Review of shop on discounts, since main" or "Security review of shop on main". */
export function reviewTitle(playbook: string, workspace: WorkspaceFacts): string {
  const { path, subfolder, branch, head, change, target } = workspace;
  const kind = playbook === "changes"
    ? "Review"
    : `${playbook[0].toUpperCase()}${playbook.slice(1)} review`;
  const depth = 1 + (subfolder?.split("/").length ?? 0);
  const folder = path.split(/[\\/]/).slice(-depth).join("/");
  const where = branch ? ` on ${branch}` : head ? ` at ${head.slice(0, 7)}` : "";
  const paths = namePaths(change?.paths);
  const subject = `${kind} of ${paths && `${paths} in `}`;
  if (target?.kind === "pr") return subject + target.name;
  if (target) return `${subject}${folder}${target.kind === "staged" ? where : ""}, ${target.name}`;
  if (!change || change.whole) return subject + folder + where;
  const span = change.base ? `since ${change.fork?.upstream ?? change.base}` : "uncommitted work";
  return `${subject}${folder}${where}, ${span}${change.assumed ? " (nothing is uncommitted)" : ""}`;
}
