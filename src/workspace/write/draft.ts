// The implementer's checkout, which outlives revisions, stops, crashes and sessions.
import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Commit } from "../../rules/core/workspace.ts";
import { git, gitLine, type Repo, resolveCommit, tryGit } from "../git.ts";
import {
  addCheckout,
  assertBranchFree,
  branchOf,
  checkoutOf,
  isRegistered,
  relink,
  removeCheckout,
} from "./checkout.ts";
import { copyDependencies, findDependencies } from "./dependencies.ts";
import { folderIn, type Site } from "./site.ts";

const Notes = z.object({
  /** The owner's commit that the work started from. */
  base: z.string(),
  /** `base` holds work that the owner has not committed. */
  uncommitted: z.boolean().optional(),
  /** Where Moot last put the branch. */
  tip: z.string(),
  dependencies: z.array(z.string()),
  /** When they had been copied: a later file among them is the implementer's. */
  copiedAt: z.number().optional(),
});

export interface DraftCheckout extends z.infer<typeof Notes> {
  checkout: Repo;
}

/** Kept beside the worktree's index, where no confined member can write. Written last of all. */
const notesFile = (checkout: Repo): string => join(checkout.gitDir, "moot.json");

export async function saveDraft({ checkout, ...notes }: DraftCheckout): Promise<void> {
  const path = notesFile(checkout);
  await writeFile(`${path}.new`, JSON.stringify(notes), { flush: true });
  await Deno.rename(`${path}.new`, path);
}

export async function existingDraft({ owner, plan }: Site): Promise<DraftCheckout | null> {
  const checkout = checkoutOf(owner, plan, "draft");
  const text = await readFile(notesFile(checkout), "utf8").catch(() => null);
  return text && isRegistered(checkout) ? { ...Notes.parse(JSON.parse(text)), checkout } : null;
}

export const isAncestor = async (repo: Repo, older: string, newer: string): Promise<boolean> =>
  (await tryGit(repo, ["merge-base", "--is-ancestor", older, newer])).code === 0;

/** The checkout on the meeting's branch, as the implementer left it or newly made. */
export async function openDraft(site: Site, previous: Commit | null): Promise<DraftCheckout> {
  await assertBranchFree(site.owner, site.plan.meetingId);
  const draft = await existingDraft(site) ?? await newDraft(site, previous);
  const { checkout } = draft;
  const ref = `refs/heads/${branchOf(site.plan.meetingId)}`;
  await relink(checkout);
  await rm(join(checkout.gitDir, "index.lock"), { force: true });
  // While the checkout is on the branch, only the implementer can have moved it.
  if (await gitLine(checkout, ["symbolic-ref", "--quiet", "HEAD"]) === ref) return draft;
  await assertUnmoved(site, draft.tip);
  await git(checkout, ["update-ref", ref, draft.tip]);
  await git(checkout, ["symbolic-ref", "HEAD", ref]);
  return draft;
}

/** Removes the checkout, and any commit that the implementer made itself. The next draft makes it anew. */
export async function abandonDraft(site: Site): Promise<void> {
  const draft = await existingDraft(site);
  if (!draft) return;
  const ref = `refs/heads/${branchOf(site.plan.meetingId)}`;
  const hasCandidate = draft.tip !== draft.base;
  await git(site.owner, ["update-ref", ...hasCandidate ? [ref, draft.tip] : ["-d", ref]]);
  await removeCheckout(draft.checkout);
}

async function newDraft(site: Site, previous: Commit | null): Promise<DraftCheckout> {
  const { owner, plan } = site;
  const head = await resolveCommit(owner, "HEAD");
  if (!head) throw new Refusal("conflict", `${owner.root} has no commit. Make one and retry.`);
  // Once a candidate is in the owner's history, further work starts from that history.
  const pending = previous && !await isAncestor(owner, previous.id, head) ? previous : null;
  const start = plan.facts.start ?? { commit: head, uncommitted: false };
  const base = pending?.base ?? start.commit;
  const tip = pending?.id ?? start.commit;
  const { uncommitted } = pending ?? start;
  const checkout = checkoutOf(owner, plan, "draft");
  await addCheckout(owner, checkout, tip);
  if (!existsSync(folderIn(site, checkout))) {
    throw new Refusal("conflict", `${plan.facts.path} is in no commit. Commit it and resume.`);
  }
  const dependencies = await findDependencies(owner);
  await copyDependencies(dependencies, { from: owner.root, to: checkout.root, earlier: null });
  const draft = { checkout, base, tip, uncommitted, dependencies, copiedAt: Date.now() };
  await saveDraft(draft);
  return draft;
}

/** Commits that somebody else put on the branch are never overwritten, nor passed off as the council's. */
async function assertUnmoved({ owner, plan }: Site, tip: string): Promise<void> {
  const branch = branchOf(plan.meetingId);
  const found = await resolveCommit(owner, `refs/heads/${branch}`);
  if (!found || await isAncestor(owner, found, tip)) return;
  throw new Refusal(
    "conflict",
    `${branch} has moved to ${found.slice(0, 12)}, which this meeting did not make. ` +
      `Keep that work under another name (git branch -m ${branch} NAME) and resume.`,
  );
}
