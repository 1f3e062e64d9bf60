// What the parts of a write-level meeting share.
import { readdir } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import type { Boundary } from "../../members/member.ts";
import type { Repo } from "../git.ts";
import type { Access, WorkspacePlan } from "../workspace.ts";
import { submodulesOf } from "./checkout.ts";

/** What writing borrows from the reading half of a workspace. */
export interface Parts {
  boundary(folder: string, level: Boundary["level"]): Promise<Boundary>;
  access(boundary: Boundary): Access | Promise<Access>;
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
  const denyRead = folder === checkout.root
    ? boundary.denyRead
    : await openWholeCheckout(boundary, checkout.root);
  return {
    ...boundary,
    denyRead,
    denyWrite: [
      ...boundary.denyWrite,
      ...[".git", ...submodules].map((path) => join(checkout.root, path)),
      checkout.commonDir,
    ],
  };
}

/** A package needs to read the rest of its repository, so the denial above it goes around it. */
async function openWholeCheckout({ denyRead, scratch }: Boundary, root: string): Promise<string[]> {
  const [meeting, work] = [dirname(root), dirname(dirname(root))];
  const beside = async (folder: string, kept: string) =>
    (await readdir(folder)).map((name) => join(folder, name)).filter((path) => path !== kept);
  return [
    ...denyRead.filter((path) => path !== work),
    ...await beside(work, meeting),
    ...(await beside(meeting, root)).filter((path) => path !== scratch),
  ];
}
