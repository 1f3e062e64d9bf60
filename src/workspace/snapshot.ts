// Keeps the work that no commit holds, so that the code as reviewed can be put together again.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { copyFile, lstat, mkdir, readFile, readlink, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { ifMissing } from "../lib/errors.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { WorkspaceFacts } from "../rules/core/workspace.ts";
import { type Gate, withoutNulGaps } from "../security/secrets/gate.ts";
import { looksSecret } from "../security/secrets/names.ts";
import { decodeSource, encodeLike, isBinary } from "./encodings.ts";
import { type Repo, resolveCommit } from "./git.ts";
import { readBytes } from "./open_file.ts";
import { relativePath, within } from "./paths.ts";
import { changedPaths } from "./status.ts";
import { storable, temporaryFolder, treeWith } from "./trees.ts";
import type { Withheld } from "./withheld.ts";
import { findDependencies, isInstalled } from "./write/dependencies.ts";

/** Past these, only a hash is kept, and the file must still be the same when it is needed. */
const KEPT_BYTES = { file: 2_000_000, all: 30_000_000 };

type KeptFile =
  | { kind: "deleted" }
  | { kind: "link"; target: string }
  | { kind: "content"; mode: number; base64: string; hasMarkers: boolean }
  | { kind: "hash"; sha256: string };

interface Snapshot {
  head: string | null;
  /** By path in the working tree. */
  files: [string, KeptFile][];
}

interface Keeping {
  repo: Repo;
  folder: string;
  head: string | null;
  withheld: Withheld;
  gate: Gate;
}

/** Returns its name in the meeting's folder. Withheld files are left out, and secrets are markers. */
export async function keepSnapshot(meetingFolder: string, keeping: Keeping): Promise<string> {
  const { repo, folder, head, withheld, gate } = keeping;
  const changed = await changedPaths(repo);
  // Submodules and installs are copied as they are when they are needed.
  const installed = changed.length ? await findDependencies(repo) : [];
  const snapshot: Snapshot = { head, files: [] };
  let room = KEPT_BYTES.all;
  for (const path of new Set(changed)) {
    const place = join(repo.root, path);
    const isSecret = within(folder, place)
      ? withheld(relativePath(folder, place))
      : looksSecret(path);
    const isApart = path.endsWith("/") || isInstalled(installed, path);
    if (isSecret || isApart) continue;
    const file = await keepFile(place, Math.min(room, KEPT_BYTES.file), gate);
    if (file.kind === "content") room -= file.base64.length;
    snapshot.files.push([path, file]);
  }
  const name = `snapshot-${crypto.randomUUID().slice(0, 8)}.json.gz`;
  const packed = await promisify(gzip)(JSON.stringify(snapshot));
  await writeFile(join(meetingFolder, name), packed, { flush: true });
  return name;
}

async function keepFile(path: string, mostBytes: number, gate: Gate): Promise<KeptFile> {
  if (!storable(path)) return { kind: "deleted" };
  const stats = await lstat(path);
  if (stats.isSymbolicLink()) return { kind: "link", target: await readlink(path) };
  const bytes = await readBytes(path, mostBytes).catch(() => null);
  const hidden = bytes && await withoutSecretsIn(bytes, gate);
  if (!hidden) return { kind: "hash", sha256: await hashOf(path) };
  const base64 = Buffer.from(hidden).toString("base64");
  return { kind: "content", mode: stats.mode & 0o755, base64, hasMarkers: hidden !== bytes };
}

/** The same bytes if they hold no secret, and null if they do and cannot take a marker. */
export async function withoutSecretsIn(bytes: Uint8Array, gate: Gate): Promise<Uint8Array | null> {
  if (await isBinary(bytes)) {
    return gate.secretsIn(withoutNulGaps(Buffer.from(bytes).toString())).length ? null : bytes;
  }
  const text = await decodeSource(bytes);
  if (!gate.secretsIn(text).length) return bytes;
  return await encodeLike(bytes, gate.hide(text)).catch(() => null);
}

/** Empty for a file that cannot be read. */
async function hashOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  try {
    for await (const piece of createReadStream(path)) hash.update(piece);
    return hash.digest("hex");
  } catch {
    return "";
  }
}

const reviewAgain = (cause: string): Refusal =>
  new Refusal("conflict", `${cause}, so the code as reviewed cannot be restored. Review it again.`);

async function readSnapshot(meetingFolder: string, facts: WorkspaceFacts): Promise<Snapshot> {
  if (facts.target) return { head: facts.target.commit, files: [] };
  if (!facts.snapshot && !facts.dirty) return { head: facts.head, files: [] };
  const packed = facts.snapshot &&
    await readFile(join(meetingFolder, facts.snapshot)).catch(ifMissing);
  if (!packed) throw reviewAgain("No copy of the uncommitted work is kept");
  return JSON.parse(`${await promisify(gunzip)(packed)}`);
}

export interface Restoring {
  meetingFolder: string;
  facts: WorkspaceFacts;
  /** The owner's working tree. */
  root: string;
  /** Knows the workspace's secrets. */
  gate: Gate;
}

export interface Restored {
  head: string | null;
  tree: string;
  /** Files too large to keep, which have changed since. The tree has them as `head` does. */
  lacking: string[];
}

export function assertRestored({ lacking }: Restored): void {
  if (lacking.length) throw reviewAgain(`${lacking[0]} has changed`);
}

/** Writes the reviewed code into the objects of `store`, which must have the owner's commits. */
export async function reviewedTree(
  store: Repo,
  { meetingFolder, facts, root, gate }: Restoring,
): Promise<Restored> {
  const { head, files } = await readSnapshot(meetingFolder, facts);
  if (head && !await resolveCommit(store, head)) {
    throw reviewAgain(`${root} no longer has commit ${head.slice(0, 12)}`);
  }
  await using scratch = await temporaryFolder();
  const lacking: string[] = [];
  for (const [path, file] of files) {
    const target = join(scratch.path, path);
    const live = join(root, path);
    if (file.kind === "deleted") continue;
    await mkdir(dirname(target), { recursive: true });
    if (file.kind === "link") await symlink(file.target, target);
    else if (file.kind === "content") {
      const kept = Buffer.from(file.base64, "base64");
      const bytes = file.hasMarkers ? await withValuesOf(live, kept, gate) : kept;
      await writeFile(target, bytes, { mode: file.mode });
    } else if (file.sha256) {
      if (existsSync(live)) await copyFile(live, target);
      if (await hashOf(target) !== file.sha256) lacking.push(path);
    }
  }
  const paths = files.map(([path]) => path).filter((path) => !lacking.includes(path));
  return { head, tree: await treeWith({ ...store, root: scratch.path }, head, paths), lacking };
}

/** A secret that the owner has since taken out of the file stays a marker. */
async function withValuesOf(live: string, kept: Uint8Array, gate: Gate): Promise<Uint8Array> {
  gate.hideFile(await readBytes(live).then(decodeSource, () => ""));
  return await encodeLike(kept, gate.restore(await decodeSource(kept)));
}
