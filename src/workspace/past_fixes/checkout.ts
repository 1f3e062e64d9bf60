// A repository in which a past bug is uncommitted work. Nothing in it leads back to the owner's.
import { Buffer } from "node:buffer";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Refusal } from "../../rules/core/refusal.ts";
import type { PastBug } from "../../rules/eval/events.ts";
import { git, type GitOptions, gitReason, plainGit, type Repo } from "../git.ts";
import { detach } from "../write/checkout.ts";
import type { FixSource } from "./source.ts";

/** The same each time, so that a resumed review finds the commit that it began with. */
const SIGNATURE = Object.fromEntries(["AUTHOR", "COMMITTER"].flatMap((role) => [
  [`GIT_${role}_NAME`, "Author"],
  [`GIT_${role}_EMAIL`, "author@example.invalid"],
  [`GIT_${role}_DATE`, "2000-01-01T00:00:00Z"],
]));
const AS_STORED = "* -text -filter -ident -working-tree-encoding\n";

async function bytesFrom(repo: Repo, args: string[], options?: GitOptions): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  await git(repo, args, { ...options, onStdoutBytes: (bytes) => void chunks.push(bytes) });
  return Buffer.concat(chunks);
}

async function emptyRepo(root: string, format: string): Promise<Repo> {
  const made = await plainGit(["init", "--template=", `--object-format=${format}`, root]);
  if (made.code) throw new Refusal("conflict", `Git could not make a checkout: ${gitReason(made)}`);
  const gitDir = join(root, ".git");
  await mkdir(join(gitDir, "info"), { recursive: true });
  await writeFile(join(gitDir, "info/attributes"), AS_STORED);
  return { root, gitDir, commonDir: gitDir };
}

/**
 * The files at `root` become those from just before the fix. The one commit differs from them only
 * by the fix's code, so its tests, docs and comments are nowhere.
 */
export async function checkOutBug(source: FixSource, bug: PastBug, root: string): Promise<void> {
  const { repo: owner, subfolder } = source;
  const tree = (await git(owner, ["rev-parse", "--verify", `${bug.commit}^:${subfolder}`])).trim();
  const repo = await emptyRepo(root, tree.length > 40 ? "sha256" : "sha1");
  const ask = async (args: string[], options?: GitOptions) =>
    (await git(repo, args, options)).trim();
  // Copied, as borrowing the objects would open the whole history.
  const pack = ["pack-objects", "--revs", "--stdout", "--window=0", "--quiet"];
  const stdin = await bytesFrom(owner, pack, { stdin: `${tree}\n` });
  await ask(["index-pack", "--stdin"], { stdin });
  await ask(["read-tree", "--reset", "-u", tree]);
  for (const { path, comments } of bug.files) {
    const name = `${bug.commit}:${subfolder && `${subfolder}/`}${path}`;
    // Latin-1 keeps every byte, whatever the file's encoding.
    const lines = (await bytesFrom(owner, ["cat-file", "blob", name])).toString("latin1");
    const code = lines.split("\n").filter((_, at) => !comments.includes(at + 1)).join("\n");
    const blob = await ask(["hash-object", "-w", "--stdin"], {
      stdin: Buffer.from(code, "latin1"),
    });
    const [mode] = (await ask(["ls-files", "--stage", "--", `:(literal)${path}`])).split(" ");
    await ask(["update-index", "--cacheinfo", mode, blob, path]);
  }
  const fixed = await ask(["write-tree"]);
  await detach(repo, await ask(["commit-tree", "-m", "Start", fixed], { env: SIGNATURE }));
}
