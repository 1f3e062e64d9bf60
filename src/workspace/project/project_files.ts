// Reads a project's own small files, from a commit or from the folder. It follows no link.
import { Buffer } from "node:buffer";
import { lstatSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { byteSize } from "../../lib/format.ts";
import { decodeSource, isBinary } from "../encodings.ts";
import { git, type Repo, tryGit } from "../git.ts";
import { readStart } from "../open_file.ts";

/** `problem` completes a sentence about the file. */
export type Stored = { text: string } | { link: string } | { problem: string };

/** Paths are from the repository's root. */
export interface ProjectFiles {
  has(path: string): boolean;
  read(path: string, mostBytes: number): Promise<Stored>;
}

const UNREADABLE = { problem: "cannot be read as a file" };
const LINK_MODE = "120000";

async function asText(bytes: Uint8Array, mostBytes: number): Promise<Stored> {
  if (bytes.length > mostBytes) return { problem: `is larger than ${byteSize(mostBytes)}` };
  if (await isBinary(bytes)) return { problem: "is not text" };
  return { text: (await decodeSource(bytes)).replace(/\r\n?/g, "\n") };
}

export function filesInFolder(root: string): ProjectFiles {
  function statsOf(path: string) {
    try {
      return lstatSync(join(root, path));
    } catch {
      return undefined;
    }
  }
  return {
    has: (path) => !!statsOf(path),
    async read(path, mostBytes) {
      if (statsOf(path)?.isSymbolicLink()) return { link: readlinkSync(join(root, path)) };
      const bytes = await readStart(join(root, path), mostBytes + 1).catch(() => null);
      return bytes ? await asText(bytes, mostBytes) : UNREADABLE;
    },
  };
}

/** With `only`, it knows of no other paths, which spares listing a large tree. */
export async function filesInCommit(
  repo: Repo,
  commit: string,
  only: string[] = [],
): Promise<ProjectFiles> {
  const listing = await git(repo, ["ls-tree", "-r", "-z", commit, "--", ...only]);
  const blobs = new Map(
    listing.matchAll(/(\d+) blob (\w+)\t([^\0]+)\0/g).map((
      [, mode, id, path],
    ) => [path, { mode, id }]),
  );
  return {
    has: (path) => blobs.has(path),
    async read(path, mostBytes) {
      const blob = blobs.get(path);
      if (!blob) return UNREADABLE;
      const enough = new AbortController();
      let bytes = Buffer.alloc(0);
      const { code } = await tryGit(repo, ["cat-file", "blob", blob.id], {
        signal: enough.signal,
        onStdoutBytes(more) {
          bytes = Buffer.concat([bytes, more]);
          if (bytes.length > mostBytes) enough.abort();
        },
      });
      if (code !== 0 && !enough.signal.aborted) return UNREADABLE;
      return blob.mode === LINK_MODE ? { link: bytes.toString() } : await asText(bytes, mostBytes);
    },
  };
}
