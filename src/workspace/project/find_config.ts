// Finds the .moot.yaml that governs a meeting: for a change, its base's.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { CONFIG_NAMES } from "../../contract/project_words.ts";
import type { ProjectFile } from "../../rules/core/project_file.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { git, type Repo, splitNames } from "../git.ts";
import { relativePath, within } from "../paths.ts";
import { changedPaths } from "../status.ts";
import { pathMatcher } from "../withheld.ts";
import type { ParsedConfig } from "./parse_config.ts";
import { filesInCommit, filesInFolder, type ProjectFiles } from "./project_files.ts";

const MOST_BYTES = 64 * 1024;

/** The change's own files are in the repository's working tree. A null commit is no commit yet. */
export interface ChangeBase {
  repo: Repo;
  commit: string | null;
}

interface Version extends ParsedConfig {
  name: string;
  /** For comparing two versions. */
  content: string;
}

async function versionIn(files: ProjectFiles): Promise<Version | null> {
  const [name, second] = CONFIG_NAMES.filter(files.has);
  if (!name) return null;
  const stored = await files.read(name, MOST_BYTES);
  const content = JSON.stringify([name, second, stored]);
  const parsed = "text" in stored ? (await import("./parse_config.ts")).parseConfig(stored.text) : {
    keys: {},
    mistake: "link" in stored ? "it is a link, not a file." : `it ${stored.problem}.`,
  };
  return {
    name,
    content,
    ...parsed,
    ...second && { mistake: `there is a ${second} too. Keep one.` },
  };
}

const mistakeIn = ({ name, mistake = "" }: Version): string =>
  `${name}${mistake.startsWith("line") ? "," : ":"} ${mistake}`;

type Found = Omit<ProjectFile, "dismissals"> & Pick<ParsedConfig["keys"], "dismissals">;

async function ofFolder(root: string): Promise<Found | null> {
  const version = await versionIn(filesInFolder(root));
  if (version?.mistake) throw new Refusal("invalid", mistakeIn(version));
  return version && { name: version.name, ...version.keys };
}

/** What a broken file meant to exclude may be legible only in its repair, which must not hide itself. */
async function mendedExclusions(repo: Repo, commit: string, patterns: string[]): Promise<string[]> {
  const committed = await git(repo, ["diff", "--name-only", "--no-renames", "-z", commit, "HEAD"]);
  const changed = [...splitNames(committed), ...await changedPaths(repo)];
  return patterns.filter((pattern) => !changed.some(pathMatcher([pattern])));
}

async function ofChange({ repo, commit }: ChangeBase, ownRoot: string): Promise<Found | null> {
  const before = commit ? await versionIn(await filesInCommit(repo, commit, CONFIG_NAMES)) : null;
  const after = await versionIn(filesInFolder(repo.root));
  const broken = after?.mistake && after.content !== before?.content
    ? [`The change has a mistake in ${mistakeIn(after)}`]
    : [];
  if (!commit || !before) {
    const adds = `The change adds ${after?.name}. It will apply once it is in the base.`;
    return after && { name: after.name, warnings: [adds, ...broken] };
  }
  const found = { name: before.name, commit, ...before.keys };
  const touches = after?.content === before.content ? [] : [
    `The change ${
      after ? "edits" : "removes"
    } ${before.name}, and is reviewed under the base's version.`,
  ];
  if (!before.mistake) return { ...found, warnings: [...touches, ...broken] };
  // An old commit's base cannot be mended, so it is enough that the owner's folder has been.
  const repair = touches.length ? after : await versionIn(filesInFolder(ownRoot));
  if (repair?.content === before.content) {
    throw new Refusal("invalid", `${mistakeIn(before)} A change that mends it can be reviewed.`);
  }
  const mended = await mendedExclusions(repo, commit, repair?.keys.exclude ?? []);
  return {
    ...found,
    exclude: [...new Set([...found.exclude ?? [], ...mended])],
    warnings: [
      ...touches,
      `Only sound keys apply, as the base has a mistake in ${mistakeIn(before)}`,
      ...broken,
    ],
  };
}

/** Files of that name from the folder up to the root, which somebody may think are read. */
function strayWarnings(root: string, folder: string): string[] {
  if (folder === root || !within(root, folder)) return [];
  const own = CONFIG_NAMES.map((name) => join(folder, name)).filter((path) => existsSync(path))
    .map((path) =>
      `${relativePath(root, path)} is not read: only the repository's root may have one.`
    );
  return [...own, ...strayWarnings(root, dirname(folder))];
}

/** All that the file says, or undefined where there is none. It refuses a mistake. */
export async function findConfig(
  folder: string,
  repo: Repo | null,
  base?: ChangeBase,
): Promise<ProjectFile | undefined> {
  const root = repo?.root ?? folder;
  const found = base ? await ofChange(base, root) : await ofFolder(root);
  const warnings = [...found?.warnings ?? [], ...strayWarnings(root, folder)];
  if (!found && !warnings.length) return undefined;
  const dismissals = (found?.dismissals ?? [])
    .filter(({ file }) => within(folder, join(root, file)))
    .map((dismissal) => ({ ...dismissal, file: relativePath(folder, join(root, dismissal.file)) }));
  return { name: CONFIG_NAMES[0], ...found, dismissals, warnings };
}
