// Walks a workspace for what must be withheld, git-ignored files included.
import { pacer } from "../host/pacer.ts";
import { encryptedFiles } from "./filters.ts";
import { includedBy, type PathRules, withheldBy } from "./withheld.ts";

/** Paths are relative to the folder. */
export interface Scan {
  /** A folder that is withheld whole is listed once, and ends in a slash. */
  withheld: string[];
  /** The files that members may read. */
  files: string[];
  /** Folders with a `.git` of their own, the scanned one aside. */
  repositories: string[];
  /** Those of the withheld files that git keeps encrypted. */
  encrypted: string[];
}

/** Other people's code, often most of a tree, and none of the owner's secrets. */
const INSTALLED = new Set(["node_modules", "site-packages"]);

export async function scanFolder(root: string, rules: PathRules): Promise<Scan> {
  const scan = await scanNames(root, rules);
  const isIncluded = includedBy(rules);
  const found = await encryptedFiles(root, scan);
  const encrypted = new Set(found.filter((path) => !isIncluded(path)));
  return {
    ...scan,
    withheld: [...scan.withheld, ...encrypted].sort(),
    files: scan.files.filter((path) => !encrypted.has(path)),
    encrypted: [...encrypted],
  };
}

function listing(folder: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(folder)];
  } catch {
    return [];
  }
}

/** Judges by names alone. */
export async function scanNames(root: string, rules: PathRules): Promise<Omit<Scan, "encrypted">> {
  const isWithheld = withheldBy(rules);
  const scan: Omit<Scan, "encrypted"> = { withheld: [], files: [], repositories: [] };
  const mayReachInstalled = rules.exclude.some((path) => /node_modules|site-packages/.test(path));
  const pace = pacer();

  /** Returns what is withheld in a folder, and whether that is all of it. */
  async function visit(folder: string): Promise<{ paths: string[]; whole: boolean }> {
    let whole = folder !== "" && isWithheld(folder);
    if (whole && !rules.include.length) return { paths: [folder], whole };
    const paths: string[] = [];
    const folders: string[] = [];
    await pace();
    for (const entry of listing(`${root}/${folder}`)) {
      const path = folder + entry.name;
      if (entry.name === ".git") {
        if (folder) scan.repositories.push(folder);
      } else if (entry.isDirectory) {
        const skipped = INSTALLED.has(entry.name) && !mayReachInstalled && !isWithheld(`${path}/`);
        if (!skipped) folders.push(`${path}/`);
      } else if (isWithheld(path)) paths.push(path);
      else {
        scan.files.push(path);
        whole = false;
      }
    }
    for (const inner of folders) {
      const below = await visit(inner);
      for (const path of below.paths) paths.push(path);
      whole &&= below.whole;
    }
    return { paths: whole ? [folder] : paths, whole };
  }

  scan.withheld = (await visit("")).paths.sort();
  return scan;
}
