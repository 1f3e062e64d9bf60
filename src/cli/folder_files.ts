// Lists what `--attach FOLDER` sends, and what it leaves out. No link is followed.
import ignore, { type Ignore } from "ignore";
import { dirname, join, relative, sep } from "node:path";
import { MAX_ENCLOSED_FILES, MAX_FILE_BYTES, MB } from "../contract/document_limits.ts";
import { ifMissing } from "../lib/errors.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { looksSecret } from "../security/secrets/names.ts";
import { decode } from "./input.ts";

/** Files and folders, those that are left out too. */
const MAX_NAMES = 20_000;

export interface FolderFile {
  /** From the folder's parent, with forward slashes. */
  name: string;
  path: string;
  reasonToSkip?: string;
}

/** One file of ignore patterns, and the folder that they start from. */
interface IgnoreRules {
  folder: string;
  patterns: Ignore;
}

const nameFrom = (folder: string, path: string): string =>
  relative(folder, path).replaceAll(sep, "/");

async function rulesIn(folder: string, file = ".gitignore"): Promise<IgnoreRules[]> {
  const path = join(folder, file);
  if (!(await Deno.stat(path).catch(() => null))?.isFile) return [];
  const patterns = ignore({ ignorecase: Deno.build.os !== "linux", allowRelativePaths: true });
  return [{ folder, patterns: patterns.add(await decode(await Deno.readFile(path))) }];
}

/** The rules of the folders above, up to a repository's root. Null outside a repository. */
async function rulesAbove(folder: string): Promise<IgnoreRules[] | null> {
  if (await Deno.lstat(join(folder, ".git")).catch(ifMissing)) {
    return await rulesIn(folder, ".git/info/exclude");
  }
  const parent = dirname(folder);
  const above = parent === folder ? null : await rulesAbove(parent);
  return above && [...above, ...await rulesIn(parent)];
}

/** The nearest file of rules that speaks of the path decides. */
function isIgnored(rules: IgnoreRules[], path: string, isDirectory: boolean): boolean {
  for (const { folder, patterns } of rules.toReversed()) {
    const { ignored, unignored } = patterns.test(nameFrom(folder, path) + (isDirectory ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Refuses as soon as a limit is passed, before any file is read. */
export async function listFolder(given: string): Promise<FolderFile[]> {
  const root = await Deno.realPath(given);
  const files: FolderFile[] = [];
  const left = { names: MAX_NAMES, files: MAX_ENCLOSED_FILES, bytes: MAX_FILE_BYTES };
  const over = (limit: string) =>
    new Refusal(
      "too-large",
      `${given}: It holds over ${limit}. Attach a part, or list more in a .gitignore.`,
    );

  function reasonToSkip(entry: Deno.DirEntry, path: string, rules: IgnoreRules[]) {
    if (isIgnored(rules, path, entry.isDirectory)) return "A .gitignore leaves it out.";
    if (entry.isSymlink) return "It is a link.";
    if (entry.isDirectory) return undefined;
    if (!entry.isFile) return "It is not a regular file.";
    if ([root, dirname(root)].some((from) => looksSecret(nameFrom(from, path)))) {
      return "It looks secret; to send it, attach it by itself with --include.";
    }
  }

  async function walk(folder: string, above: IgnoreRules[]): Promise<void> {
    const rules = [...above, ...await rulesIn(folder)];
    const entries: Deno.DirEntry[] = [];
    for await (const entry of Deno.readDir(folder)) {
      if (--left.names < 0) throw over(`${MAX_NAMES.toLocaleString("en")} files and folders`);
      if (entry.name !== ".git") entries.push(entry);
    }
    for (const entry of entries.sort((a, b) => a.name < b.name ? -1 : 1)) {
      const path = join(folder, entry.name);
      const reason = reasonToSkip(entry, path, rules);
      if (entry.isDirectory && !reason) {
        await walk(path, rules);
        continue;
      }
      files.push({ name: nameFrom(dirname(root), path), path, reasonToSkip: reason });
      if (reason) continue;
      if (--left.files < 0) throw over(`${MAX_ENCLOSED_FILES.toLocaleString("en")} files`);
      left.bytes -= (await Deno.lstat(path)).size;
      if (left.bytes < 0) throw over(`${MAX_FILE_BYTES / MB} MB`);
    }
  }

  // Rules that leave out the folder itself yield to the owner, who has named it.
  const above = (await rulesAbove(root) ?? []).filter((rules) =>
    rules.folder === root || !isIgnored([rules], root, true)
  );
  await walk(root, above);
  return files;
}
