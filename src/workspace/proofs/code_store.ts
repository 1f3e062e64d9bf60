// A repository of Moot's own that borrows the owner's objects, so that nothing is written to theirs.
import { existsSync } from "node:fs";
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Refusal } from "../../rules/core/refusal.ts";
import { git, gitLine, gitReason, plainGit, type Repo } from "../git.ts";

export async function makeCodeStore(folder: string, owner: Repo | null): Promise<Repo> {
  const gitDir = join(folder, "git");
  await mkdir(gitDir, { recursive: true, mode: 0o700 });
  const format = owner && await gitLine(owner, ["rev-parse", "--show-object-format"]);
  const flags = ["--quiet", "--bare", "--template=", `--object-format=${format ?? "sha1"}`];
  const made = await plainGit(["init", ...flags, gitDir]);
  if (made.code !== 0) throw new Refusal("conflict", `git init failed: ${gitReason(made)}`);
  const store = { root: folder, gitDir, commonDir: gitDir };
  await git(store, ["config", "core.bare", "false"]);
  if (!owner) return store;
  const own = (name: string) => join(owner.commonDir, name);
  await writeFile(join(gitDir, "objects/info/alternates"), `${own("objects")}\n`);
  if (existsSync(own("shallow"))) await copyFile(own("shallow"), join(gitDir, "shallow"));
  // A check may ask git for a tag or a branch.
  const refs = await git(owner, ["for-each-ref", "--format=%(objectname) %(refname)"]);
  await writeFile(join(gitDir, "packed-refs"), refs);
  return store;
}
