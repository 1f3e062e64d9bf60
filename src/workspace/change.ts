// Takes the change under review: uncommitted work, a branch's commits, a target or whole files.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Advice, advice, flag, Refusal, remedy } from "../rules/core/refusal.ts";
import type { WorkspaceFacts } from "../rules/core/workspace.ts";
import { nameSome } from "../rules/meeting/left_out.ts";
import { assertFetched, findFork } from "./base.ts";
import { takeDiff, type TakenDiff } from "./diffs.ts";
import { hasGit, type Repo } from "./git.ts";
import { expandHome, realLocation, relativePath, within } from "./paths.ts";
import { makeCodeStore } from "./proofs/code_store.ts";
import type { Scan } from "./scan.ts";
import { skipReasons, type SkipRules } from "./skipping.ts";
import { changedRepositories, type GitState, workSince } from "./state.ts";
import type { TakenTarget, TargetChoice } from "./targets/take.ts";
import { temporaryFolder } from "./trees.ts";
import { findTrunk } from "./trunk.ts";
import { includedBy, type PathRules, withheldBy } from "./withheld.ts";

export interface ChangeChoice {
  /** Null, without a target, is uncommitted work. */
  base: string | null;
  target?: TargetChoice;
  /** Files and folders to keep to. */
  paths?: string[];
  /** Review the paths as they are, changed or not. */
  whole?: boolean;
  /** The owner named no change, so Moot chooses one. */
  open?: boolean;
}

interface Looked extends Pick<GitState, "head" | "changed"> {
  path: string;
  repo: Repo | null;
  rules: PathRules & SkipRules;
  scan: Scan;
  target?: TakenTarget;
}

export interface TakenChange {
  taken: TakenDiff;
  facts: Omit<NonNullable<WorkspaceFacts["change"]>, "diff" | "messages">;
}

const FOR_COMMITS = remedy("set", "--base, such as --base main or --base HEAD~1", "base");

export function notARepository(path: string, need: string, remedy: string): Refusal {
  if (!hasGit()) return new Refusal("unavailable", `${need} needs git. Install it and retry.`);
  return new Refusal(
    "invalid",
    `${need} needs a git repository, and ${path} is not one. ${remedy}`,
  );
}

const nothingToReview = (why: string | Advice): Refusal =>
  new Refusal("nothing-to-review", advice`Nothing to review: ${why}.`);

/** Relative to the folder, which is itself "". A file that is a link is meant, and not its target. */
function pathIn(folder: string, typed: string): string {
  const full = resolve(folder, expandHome(typed));
  const path = realLocation(full) === folder
    ? folder
    : join(realLocation(dirname(full)), basename(full));
  if (typed && !typed.includes("\0") && within(folder, path)) return relativePath(folder, path);
  throw new Refusal(
    "invalid",
    `${JSON.stringify(typed)} is not inside ${folder}. Name a path within it.`,
  );
}

const isBelow = (path: string, named: string): boolean =>
  !named || `${path}/`.startsWith(`${named}/`);

function diffRequest(
  { path, rules, scan }: Looked,
  repo: Repo,
  commit: string | null,
  paths?: string[],
) {
  const isWithheld = withheldBy(rules);
  const encrypted = new Set(scan.encrypted);
  return {
    repo,
    folder: path,
    withheld: (file: string) => encrypted.has(file) || isWithheld(file),
    included: includedBy(rules),
    wanted: (file: string) => paths?.some((named) => isBelow(file, named)) ?? true,
    // A file that the owner names is read, whatever its kind.
    async skipReasons(files: string[]) {
      const unnamed = files.filter((file) => !paths?.includes(file));
      return await skipReasons({ repo, folder: path, commit }, rules, unnamed);
    },
  };
}

async function takeWhole(looked: Looked, paths: string[]): Promise<TakenChange> {
  await using scratch = await temporaryFolder();
  const repo = looked.repo ?? { ...await makeCodeStore(scratch.path, null), root: looked.path };
  const request = { ...diffRequest(looked, repo, looked.head, paths), pathspecs: paths };
  const taken = await workSince(null, looked.changed, request);
  const empty = paths.filter((named) => named && !taken.files.some((file) => isBelow(file, named)));
  if (empty.length) {
    throw nothingToReview(`git ignores ${nameSome(empty)}, or it holds no file of this repository`);
  }
  if (taken.files.every((file) => taken.withheld.includes(file))) {
    throw nothingToReview(`${nameSome(taken.files) || "the folder"} is secret, excluded or binary`);
  }
  return { taken, facts: { base: null, paths, whole: true } };
}

async function takeWork(
  looked: Looked,
  repo: Repo,
  base: string | null,
  paths?: string[],
): Promise<TakenChange> {
  const { path, head, changed, scan } = looked;
  const fork = base ? await findFork(repo, base) : null;
  if (fork) await assertFetched(repo, fork.commit);
  const commit = fork?.commit ?? head;
  const request = diffRequest(looked, repo, commit, paths);
  const apart = (await changedRepositories(repo, path, scan.repositories, changed))
    .filter(request.wanted);
  const taken = withRepositories(await workSince(commit, changed, request), apart);
  const uncommitted = changed.some(request.wanted) || apart.length > 0;
  return { taken, facts: { base, ...fork && { fork, uncommitted }, ...paths && { paths } } };
}

async function takeOfTarget(
  looked: Looked,
  taken: TakenTarget,
  paths?: string[],
): Promise<TakenChange> {
  const { repo, folder, fork, target } = taken;
  const request = diffRequest({ ...looked, path: folder }, repo, fork, paths);
  return {
    taken: await takeDiff({ ...request, revisions: [fork, target.commit] }),
    facts: { base: fork, fork: { commit: fork }, uncommitted: false, ...paths && { paths } },
  };
}

/** Uncommitted work, or else the branch's own commits, or else all of a subfolder that was named. */
async function takeLikeliest(looked: Looked, repo: Repo, isNamed: boolean): Promise<TakenChange> {
  const work = await takeWork(looked, repo, null);
  if (work.taken.files.length) return work;
  const trunk = await findTrunk(repo);
  const branch = trunk?.isBehind ? await takeWork(looked, repo, trunk.name) : undefined;
  if (branch?.taken.files.length) return { ...branch, facts: { ...branch.facts, assumed: true } };
  if (isNamed && looked.path !== repo.root) return await takeWhole(looked, [""]);
  const commits = trunk
    ? `nothing here is ahead of ${trunk.name}`
    : "this clone has no default branch to compare with";
  throw nothingToReview(
    advice`there is no uncommitted work, and ${commits}. Give ${flag("commit")}, ${
      flag("pr")
    }, files or ${FOR_COMMITS}`,
  );
}

function whyEmpty(
  { target }: Looked,
  { base, fork, paths }: TakenChange["facts"],
): string | Advice {
  const where = paths ? ` in ${nameSome(paths)}` : "";
  if (target?.target.kind === "staged") return `nothing is staged${where}. Run git add first`;
  if (target) return `${target.target.name} changes nothing${where || " in this folder"}`;
  return base
    ? advice`nothing has changed${where} since ${fork?.upstream ?? base}. Give an earlier ${
      flag("base")
    }`
    : advice`there is no uncommitted work${where}. For commits, give ${FOR_COMMITS}`;
}

function assertPresent({ path, target }: Looked, paths: string[], changed: string[]): void {
  const missing = paths.filter((named) =>
    !existsSync(join(target?.folder ?? path, named)) &&
    !changed.some((file) => isBelow(file, named))
  );
  if (!missing.length) return;
  const where = target?.target.name ?? path;
  throw new Refusal("not-found", `There is no ${nameSome(missing)} in ${where}. Check the path.`);
}

export async function takeChange(choice: ChangeChoice, looked: Looked): Promise<TakenChange> {
  const { path, repo, target } = looked;
  if (choice.whole) return await takeWhole(looked, choice.paths ?? [""]);
  const named = [...new Set(choice.paths?.map((typed) => pathIn(path, typed)))];
  const paths = named.length && !named.includes("") ? named : undefined;
  if (choice.open && paths) {
    assertPresent(looked, paths, []);
    return await takeWhole(looked, paths);
  }
  let change: TakenChange;
  if (target) change = await takeOfTarget(looked, target, paths);
  else if (!repo) {
    throw notARepository(path, "Reviewing changes", "Try another playbook, such as bugs.");
  } else if (choice.open) change = await takeLikeliest(looked, repo, named.length > 0);
  else change = await takeWork(looked, repo, choice.base, paths);
  assertPresent(looked, paths ?? [], change.taken.files);
  if (change.taken.files.length) return change;
  throw nothingToReview(whyEmpty(looked, change.facts));
}

function withRepositories(taken: TakenDiff, folders: string[]): TakenDiff {
  const notes = folders.map((name) =>
    `${JSON.stringify(name)} is another repository. It is new or has changed, and its files are ` +
    "not shown: they need a review of that folder.\n"
  );
  return {
    ...taken,
    text: taken.text + notes.join(""),
    files: [...new Set([...taken.files, ...folders.map((name) => name.slice(0, -1))])],
    withheld: [...new Set([...taken.withheld, ...folders])],
  };
}
