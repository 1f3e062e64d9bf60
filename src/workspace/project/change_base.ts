// The commit that a change will be compared with, found before the change is taken.
import { assertFetched, findFork, isPartial } from "../base.ts";
import type { ChangeChoice } from "../change.ts";
import { type Repo, resolveCommit } from "../git.ts";
import type { GitState } from "../state.ts";
import { findTrunk } from "../trunk.ts";
import type { ChangeBase } from "./find_config.ts";

/** Undefined for whole files, which are no change. */
export async function baseOfWork(
  { base, open, paths, whole }: ChangeChoice,
  repo: Repo,
  { head, changed }: Pick<GitState, "head" | "changed">,
): Promise<ChangeBase | undefined> {
  if (whole || open && paths?.length && !paths.includes(".")) return undefined;
  const trunk = open && !changed.length ? await findTrunk(repo) : null;
  const since = base ?? (trunk?.isBehind ? trunk.name : null);
  if (!since) return { repo, commit: head };
  const { commit, upstream } = await findFork(repo, since);
  await assertFetched(repo, commit);
  // A partial clone need not have the later commits' files.
  const tip = await isPartial(repo) ? null : await resolveCommit(repo, upstream ?? since);
  return { repo, commit, tip: tip ?? undefined };
}
