// What the parts of a write-level meeting share.
import { join, relative } from "node:path";
import type { Boundary } from "../../members/member.ts";
import type { Gate } from "../../security/secrets/gate.ts";
import type { Repo } from "../git.ts";
import type { WorkspaceAccess, WorkspacePlan } from "../workspace.ts";
import { submodulesOf } from "./checkout.ts";

/** What writing borrows from the reading half of a workspace. */
export interface Parts {
  gate: Gate;
  boundary(folder: string, level: Boundary["level"]): Promise<Boundary>;
  access(boundary: Boundary): WorkspaceAccess | Promise<WorkspaceAccess>;
}

export interface Site {
  plan: WorkspacePlan;
  owner: Repo;
  parts: Parts;
}

/** The workspace's own folder in a checkout: it may be one package of a larger repository. */
export const folderIn = ({ plan, owner }: Site, checkout: Repo): string =>
  join(checkout.root, relative(owner.root, plan.facts.path));

export async function writeBoundary(site: Site, checkout: Repo): Promise<Boundary> {
  const { plan, parts } = site;
  const folder = folderIn(site, checkout);
  const level = plan.level === "full-access" ? plan.level : "workspace-write";
  const [boundary, submodules] = await Promise.all([
    parts.boundary(folder, level),
    submodulesOf(checkout),
  ]);
  return {
    ...boundary,
    denyWrite: [
      ...boundary.denyWrite,
      ...[".git", ...submodules].map((path) => join(checkout.root, path)),
      checkout.commonDir,
    ],
  };
}
