import type { WorkspaceFacts } from "../core/workspace.ts";

/** Such as "Review of shop on discounts, since main" or "Security review of shop on main". */
export function reviewTitle(playbook: string, workspace: WorkspaceFacts): string {
  const { path, subfolder, branch, head, change } = workspace;
  const kind = playbook === "changes"
    ? "Review"
    : `${playbook[0].toUpperCase()}${playbook.slice(1)} review`;
  const depth = 1 + (subfolder?.split("/").length ?? 0);
  const folder = path.split(/[\\/]/).slice(-depth).join("/");
  const where = branch ? ` on ${branch}` : head ? ` at ${head.slice(0, 7)}` : "";
  const span = change?.base ? `since ${change.fork?.upstream ?? change.base}` : "uncommitted work";
  return `${kind} of ${folder}${where}${change ? `, ${span}` : ""}`;
}
