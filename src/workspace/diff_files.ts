// The files of a diff: how large each side is, and its bytes.
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { git, gitBytes, type Repo, splitNames } from "./git.ts";
import { readBytes } from "./open_file.ts";

export interface Comparison {
  repo: Repo;
  /** The diff covers this folder of the working tree, and its paths are relative to it. */
  folder: string;
  /** Two commits; or one, to compare it with the working tree or, after `--cached`, the index. */
  revisions: string[];
  /** Git looks at only these paths, and so finds no rename from another. */
  pathspecs?: string[];
  env?: Record<string, string>;
}

export const literalPaths = ({ pathspecs = [] }: Comparison): string[] =>
  pathspecs.map((path) => `:(literal)${path || "."}`);

/** A blob in git, a file in the working tree, or nothing where the file is new or deleted. */
export type FileVersion = { blob: string; size: number } | { file: string; size: number } | null;

export interface ChangedFile {
  before: FileVersion;
  after: FileVersion;
}

/** Reads no file's content. A rename is listed as a deletion and an addition. */
export async function changedFiles(comparison: Comparison): Promise<Map<string, ChangedFile>> {
  const { repo, folder, revisions, env } = comparison;
  const raw = [
    "diff",
    "--raw",
    "-z",
    "--no-abbrev",
    "--no-renames",
    "--relative",
    ...revisions,
    "--",
    ...literalPaths(comparison),
  ];
  const fields = splitNames(await git(repo, raw, { cwd: folder, env }));
  const rows = fields.filter((_, at) => at % 2 === 0).map((row) => row.slice(1).split(" "));
  const sizes = await blobSizes(repo, rows.flatMap((row) => row.slice(2, 4)));
  async function side(path: string, mode: string, id: string): Promise<FileVersion> {
    if (!mode.startsWith("100")) return null;
    if (/[^0]/.test(id)) return { blob: id, size: sizes.get(id) || 0 };
    const file = join(folder, path);
    return { file, size: (await lstat(file).catch(() => null))?.size ?? 0 };
  }
  const files = new Map<string, ChangedFile>();
  for (const [at, [oldMode, newMode, oldId, newId]] of rows.entries()) {
    const path = fields[2 * at + 1];
    files.set(path, {
      before: await side(path, oldMode, oldId),
      after: await side(path, newMode, newId),
    });
  }
  return files;
}

async function blobSizes(repo: Repo, ids: string[]): Promise<Map<string, number>> {
  const stdin = ids.filter((id) => /[^0]/.test(id)).map((id) => `${id}\n`).join("");
  const listing = stdin &&
    await git(repo, ["cat-file", "--batch-check=%(objectname) %(objectsize)"], { stdin });
  return new Map(
    listing.split("\n").map((row) => row.split(" ")).map(([id, size]) => [id, Number(size)]),
  );
}

/** Null when the side cannot be read. */
export async function bytesOf(repo: Repo, side: FileVersion): Promise<Uint8Array | null> {
  if (!side) return new Uint8Array();
  return "blob" in side
    ? await gitBytes(repo, ["cat-file", "blob", side.blob])
    : await readBytes(side.file).catch(() => null);
}
