// Finds the .moot.yaml that governs a meeting: for a change, its base's.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { CONFIG_NAMES } from "../../contract/project_words.ts";
import type { ProjectFile } from "../../rules/core/project_file.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Repo } from "../git.ts";
import { relativePath, within } from "../paths.ts";
import type { ParsedConfig } from "./parse_config.ts";
import { filesInCommit, filesInFolder, type ProjectFiles } from "./project_files.ts";

const MOST_BYTES = 64 * 1024;

/** The change's own files are in the repository's working tree. A null commit is no commit yet. */
export interface ChangeBase {
  repo: Repo;
  commit: string | null;
  /** The base branch's latest commit. Its rules hold, or a change could pick laxer ones by its start. */
  tip?: string;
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

/** `ownRoot` is the owner's clone, if there is one. */
async function ofChange(base: ChangeBase, ownRoot?: string): Promise<Found | null> {
  const { repo, commit: start } = base;
  const commit = base.tip ?? start;
  const versionAt = async (at: string | null) =>
    at ? await versionIn(await filesInCommit(repo, at, CONFIG_NAMES)) : null;
  const ruling = await versionAt(commit);
  const before = commit === start ? ruling : await versionAt(start);
  const after = await versionIn(filesInFolder(repo.root));
  const isTouched = after?.content !== before?.content;
  const broken = after?.mistake && isTouched
    ? [`The change has a mistake in ${mistakeIn(after)}`]
    : [];
  if (!commit || !ruling) {
    if (!after || !isTouched) return null;
    const adds = `The change adds ${after.name}. It will apply once it is in the base.`;
    return { name: after.name, warnings: [adds, ...broken] };
  }
  const found = { name: ruling.name, commit, ...ruling.keys };
  const action = after ? "edits" : "removes";
  const touches = isTouched
    ? [`The change ${action} ${ruling.name}, and is reviewed under the base's version.`]
    : [];
  if (!ruling.mistake) return { ...found, warnings: [...touches, ...broken] };
  // An old commit's base cannot be mended, so it is enough that the owner's clone has been.
  const repair = isTouched ? after : ownRoot ? await versionIn(filesInFolder(ownRoot)) : ruling;
  if (repair?.content === ruling.content) {
    throw new Refusal("invalid", `${mistakeIn(ruling)} A change that mends it can be reviewed.`);
  }
  const sound = `Only sound keys apply, as the base has a mistake in ${mistakeIn(ruling)}`;
  return { ...found, warnings: [...touches, sound, ...broken] };
}

/**
 * What the file in the owner's folder excludes is never sent, whichever version governs the rest.
 * `typed` are the owner's own patterns.
 */
export async function withFolderExclusions(
  config: ProjectFile | undefined,
  root: string,
  typed: string[],
): Promise<ProjectFile | undefined> {
  // A mistake is refused, as it may be in what was meant to keep a file back.
  const own = await ofFolder(root);
  const { exclude = [], folderExclude = [] } = config ?? {};
  const known = new Set([...typed, ...exclude, ...folderExclude]);
  const added = own?.exclude?.filter((pattern) => !known.has(pattern)) ?? [];
  if (!own || !added.length) return config;
  return { name: own.name, dismissals: [], ...config, folderExclude: [...folderExclude, ...added] };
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
  const found = base ? await ofChange(base, repo?.root) : await ofFolder(root);
  const warnings = [...found?.warnings ?? [], ...strayWarnings(root, folder)];
  if (!found && !warnings.length) return undefined;
  const dismissals = (found?.dismissals ?? [])
    .filter(({ file }) => within(folder, join(root, file)))
    .map((dismissal) => ({ ...dismissal, file: relativePath(folder, join(root, dismissal.file)) }));
  return { name: CONFIG_NAMES[0], ...found, dismissals, warnings };
}
