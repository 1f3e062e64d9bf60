// A throwaway copy of some code with the owner's dependencies, which is made fresh before each use.
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Boundary } from "../../members/member.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { git, type Repo, splitNames, tryGit } from "../git.ts";
import { realLocation } from "../paths.ts";
import { type Bench, benchOf, emptyExcept } from "../write/bench.ts";
import { removeTree } from "../write/checkout.ts";
import { type Copied, copyDependencies } from "../write/dependencies.ts";
import type { Parts } from "../write/site.ts";

/** What is copied, and what the copy is confined by. */
export interface CodeSource extends Pick<Parts, "boundary"> {
  dataDir: string;
  /** The workspace, and the working tree that it is, or is a part of. */
  home: string;
  owner: Pick<Repo, "root" | "commonDir">;
  /** Stores of objects that hold the code, besides the owner's. */
  borrowed: string[];
  /** Relative to the working tree. */
  dependencies: string[];
}

export class CodeCopy {
  /** The workspace's own folder in the copy. */
  readonly folder: string;
  readonly repo: Repo;
  /** Has git use this copy's own index. */
  readonly index: { env: { GIT_INDEX_FILE: string } };
  #scratch: string;
  #copied: Copied | null = null;

  /** Only a copy that `hasGit` can be asked about its history, and a store has one such at most. */
  constructor(private source: CodeSource, store: Repo, private hasGit = false) {
    // Its name must not tell a proof whether it runs on the change or on the base.
    const root = join(store.root, crypto.randomUUID().slice(0, 8));
    this.repo = { ...store, root };
    this.folder = join(root, relative(source.owner.root, source.home));
    this.index = {
      env: { GIT_INDEX_FILE: hasGit ? join(store.gitDir, "index") : `${root}.index` },
    };
    this.#scratch = `${root}.scratch`;
  }

  get #installed(): string[] {
    return this.source.dependencies.map((path) => join(this.repo.root, path));
  }

  async checkOut(tree: string): Promise<void> {
    await mkdir(this.repo.root, { recursive: true });
    await emptyExcept(this.repo.root, this.#installed);
    await rm(this.index.env.GIT_INDEX_FILE, { force: true });
    await git(this.repo, ["read-tree", "--reset", "-u", tree], this.index);
  }

  /** Leaves nothing of the last use. The bench is offline and sandboxed at every level. */
  async prepare(tree: string, commands: string[], signal: AbortSignal): Promise<Bench> {
    const { dataDir, owner, borrowed } = this.source;
    const { root, gitDir } = this.repo;
    await this.#fill(tree, signal).catch(async () => {
      // The last command may have left what cannot be mended in place, such as a locked folder.
      await removeTree(root);
      await this.#fill(tree, signal);
    });
    if (realLocation(this.folder) !== this.folder) {
      throw new Refusal("conflict", "The reviewed folder is a link in one version of the code.");
    }
    await mkdir(this.folder, { recursive: true });
    if (this.hasGit) await writeFile(join(root, ".git"), `gitdir: ${gitDir}\n`);
    const base = await this.source.boundary(this.folder, "workspace-write");
    const history: Partial<Boundary> = this.hasGit
      ? { allowRead: [...base.allowRead, gitDir, join(owner.commonDir, "objects"), ...borrowed] }
      : { denyRead: [...base.denyRead, owner.commonDir] };
    await removeTree(this.#scratch);
    await mkdir(this.#scratch);
    const boundary = { ...base, ...history, scratch: this.#scratch, network: false };
    const move = { from: owner.root, to: root };
    return benchOf({ boundary, dataDir, move, commands, installed: this.#installed });
  }

  async #fill(tree: string, signal: AbortSignal): Promise<void> {
    const { owner, dependencies } = this.source;
    const copying = { from: owner.root, to: this.repo.root, earlier: this.#copied, signal };
    this.#copied = null;
    signal.throwIfAborted();
    await this.checkOut(tree);
    const copied = await copyDependencies(dependencies, copying);
    signal.throwIfAborted();
    this.#copied = copied;
  }

  /** The checked-out files that have been changed or removed since. */
  async altered(): Promise<string[]> {
    await tryGit(this.repo, ["update-index", "-q", "--ignore-submodules", "--refresh"], this.index);
    const listing = ["diff-files", "--name-only", "--ignore-submodules", "-z"];
    return splitNames(await git(this.repo, listing, this.index));
  }
}
