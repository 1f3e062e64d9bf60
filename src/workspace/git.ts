// Git for repositories that nobody vouches for: no setting of theirs can start a program.
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import which from "which";
import { minimalEnvironment, variables } from "../host/environment.ts";
import { type ProcessOptions, type ProcessResult, runProcess } from "../host/process.ts";
import { Refusal } from "../rules/core/refusal.ts";

/** Named outright in every command, so that a rewritten `.git` file redirects nothing. */
export interface Repo {
  /** The working tree. */
  root: string;
  gitDir: string;
  /** Holds the objects and refs. It differs from `gitDir` in a linked worktree. */
  commonDir: string;
}

export type GitOptions = Partial<Omit<ProcessOptions, "command" | "args">>;

const FIXED_SETTINGS = [
  ...["core.hooksPath=/dev/null", "core.fsmonitor=false", "core.alternateRefsCommand=true"],
  ...["core.bare=false", "core.quotePath=true", "core.splitIndex=false", "color.ui=false"],
  ...["gc.auto=0", "maintenance.auto=false", "diff.autoRefreshIndex=false"],
  ...["submodule.recurse=false", "diff.ignoreSubmodules=dirty", "diff.submodule=short"],
  ...["status.submoduleSummary=false", "log.showSignature=false", "commit.gpgSign=false"],
  ...["merge.verifySignatures=false", "format.pretty=medium"],
].flatMap((setting) => ["-c", setting]);

const FIXED_ENVIRONMENT = {
  LC_ALL: "C",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_EDITOR: "true",
  GIT_NO_REPLACE_OBJECTS: "1",
  // Even reading a partial clone would otherwise fetch, by a program that the repository names.
  GIT_ALLOW_PROTOCOL: "none",
  MOOT_EMPTY: "",
  MOOT_FALSE: "false",
  MOOT_DIRTY: "dirty",
  MOOT_TEXT_MERGE: "git merge-file %A %O %B",
};

/** Settings under names of the repository's choosing, and the variable that disarms each. */
const DRIVERS: [RegExp, (key: string) => string][] = [
  [/^filter\..*\.(clean|smudge|process)$/s, (key) => `${key}=MOOT_EMPTY`],
  [/^filter\..*\.required$/s, (key) => `${key}=MOOT_FALSE`],
  [/^merge\..*\.driver$/s, (key) => `${key}=MOOT_TEXT_MERGE`],
  [/^hook\..*\.command$/s, (key) => `${key.replace(/command$/, "enabled")}=MOOT_FALSE`],
  [/^submodule\..*\.ignore$/s, (key) => `${key}=MOOT_DIRTY`],
];

const NO_DIFF_PROGRAMS = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];

/** Flags that keep a subcommand from running diff drivers, or git itself inside a submodule. */
const SUBCOMMAND_FLAGS: Record<string, string[]> = {
  diff: NO_DIFF_PROGRAMS,
  log: NO_DIFF_PROGRAMS,
  show: NO_DIFF_PROGRAMS,
  status: ["--ignore-submodules=dirty"],
};

/** Subcommands that only read. */
const QUERY = /^(cat-file|check-\w+|diff(-\w+)?|log|ls-files|merge-base|rev-\w+|status)$/;

export const hasGit = (): boolean => which.sync("git", { nothrow: true }) !== null;

/** Git with no repository named yet, as for `clone` and `init`. */
export async function plainGit(args: string[], options: GitOptions = {}): Promise<ProcessResult> {
  if (!hasGit()) throw new Refusal("unavailable", "Git is not installed. Install it and retry.");
  return await runProcess({
    ...options,
    command: "git",
    args: ["--no-pager", ...FIXED_SETTINGS, ...args],
    env: {
      ...minimalEnvironment(),
      ...variables(["XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"]),
      ...FIXED_ENVIRONMENT,
      ...options.env,
    },
  });
}

/** `args` starts with the subcommand. The exit code is the caller's to judge. */
export async function tryGit(
  repo: Repo,
  [subcommand, ...args]: string[],
  options: GitOptions = {},
): Promise<ProcessResult> {
  const place = [`--git-dir=${repo.gitDir}`, `--work-tree=${repo.root}`];
  const flags = SUBCOMMAND_FLAGS[subcommand] ?? [];
  const command = [...place, ...await disarmDrivers(place), subcommand, ...flags, ...args];
  return await plainGit(command, {
    cwd: repo.root,
    repeatable: QUERY.test(subcommand),
    ...options,
  });
}

/** Returns standard output untrimmed, and refuses with git's own reason when it fails. */
export async function git(repo: Repo, args: string[], options?: GitOptions): Promise<string> {
  const result = await tryGit(repo, args, options);
  if (result.code === 0) return result.stdout;
  throw new Refusal("conflict", `git ${args[0]} failed in ${repo.root}: ${gitReason(result)}`);
}

/** The one line that a query prints, or null when git has no answer. */
export async function gitLine(repo: Repo, args: string[]): Promise<string | null> {
  const result = await tryGit(repo, args);
  return result.code === 0 ? result.stdout.trim() : null;
}

/** Standard output undecoded, or null when git has no answer. */
export async function gitBytes(
  repo: Repo,
  args: string[],
  cwd: string = repo.root,
): Promise<Uint8Array | null> {
  const chunks: Uint8Array[] = [];
  const result = await tryGit(repo, args, {
    cwd,
    onStdoutBytes: (bytes) => void chunks.push(bytes),
  });
  return result.code === 0 ? Buffer.concat(chunks) : null;
}

export const resolveCommit = (repo: Repo, ref: string): Promise<string | null> =>
  gitLine(repo, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);

/** Splits the output of a command that was given `-z`. */
export const splitNames = (output: string): string[] => output.split("\0").filter(Boolean);

export function gitReason({ stderr, stdout }: ProcessResult): string {
  const lines = (stderr || stdout).split("\n").filter((line) => line && !line.startsWith("hint:"));
  return lines.slice(-3).map((line) => line.replace(/^(fatal|error): /, "").trim()).join(" ");
}

/** Git has no switch for all filters or drivers, so each configured one is overridden by name. */
async function disarmDrivers(place: string[]): Promise<string[]> {
  const list = [...place, "config", "--list", "--name-only", "-z"];
  const listing = await plainGit(list, { repeatable: true });
  const overrides = splitNames(listing.stdout).flatMap((key) =>
    DRIVERS.filter(([pattern]) => pattern.test(key)).map(([, override]) => override(key))
  );
  if (listing.code !== 0 || overrides.some((override) => override.includes("\uFFFD"))) {
    const reason = listing.code === 0 ? "a driver's name is not UTF-8" : gitReason(listing);
    throw new Refusal("invalid", `Git's configuration cannot be read (${reason}). Repair it.`);
  }
  return overrides.map((override) => `--config-env=${override}`);
}

/** The repository whose `.git` is in this very folder. */
export async function repoAt(root: string): Promise<Repo | null> {
  if (!existsSync(join(root, ".git")) || !hasGit()) return null;
  const query = [`--git-dir=${join(root, ".git")}`, "rev-parse", "--path-format=absolute"];
  const ask = async (flag: string) => {
    const { code, stdout } = await plainGit([...query, flag], { repeatable: true });
    return code === 0 ? stdout.slice(0, -1) : null;
  };
  const gitDir = await ask("--git-dir");
  const isLinked = gitDir && existsSync(join(gitDir, "commondir"));
  const commonDir = isLinked ? await ask("--git-common-dir") : gitDir;
  return gitDir && commonDir ? { root, gitDir, commonDir } : null;
}

/** The repository that holds a folder. A home folder kept in git does not claim all below it. */
export async function findRepo(folder: string): Promise<Repo | null> {
  if (folder === homedir() || folder === dirname(folder)) return null;
  return await repoAt(folder) ?? await findRepo(dirname(folder));
}
