// The owner's dismissals that a review of a folder begins with.
import { basename, dirname } from "node:path";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import type { Dismissal } from "../../rules/review/recall_events.ts";
import type { Store } from "../../store/store.ts";
import { findRepo } from "../../workspace/git.ts";
import { realLocation } from "../../workspace/paths.ts";
import { withheldBy } from "../../workspace/withheld.ts";

/** All of a repository's worktrees have one name, and so share their dismissals. */
export async function repositoryOf(folder: string): Promise<string> {
  const repo = await findRepo(folder);
  if (!repo) return realLocation(folder);
  const common = realLocation(repo.commonDir);
  return basename(common) === ".git" ? dirname(common) : common;
}

export const prefixOf = ({ subfolder }: WorkspaceFacts): string => subfolder ? `${subfolder}/` : "";

/** Those in the folder's files that members may see, with paths from the folder. */
export async function dismissalsFor(store: Store, facts: WorkspaceFacts): Promise<Dismissal[]> {
  const all = await store.dismissals.list();
  if (!all.length) return [];
  const repository = await repositoryOf(facts.path);
  const prefix = prefixOf(facts);
  const withheld = withheldBy(facts);
  return all.filter((each) => each.repository === repository && each.file.startsWith(prefix))
    .map(({ id, file, quote, reason, side, title, why, excerpt }) => (
      { key: id, file: file.slice(prefix.length), quote, reason, side, title, why, excerpt }
    ))
    .filter(({ file }) => !withheld(file));
}
