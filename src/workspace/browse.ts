// Lists folders, for choosing a workspace from any of the owner's devices.
import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Listing } from "../contract/folders.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { CLOUD_FOLDERS, existingFolder, objectionTo, realLocation } from "./paths.ts";

const LISTED = 500;

export async function browse(typed: string | undefined, dataDir: string): Promise<Listing> {
  const path = await existingFolder(typed || Deno.env.get("MOOT_WORKSPACE_ROOT") || homedir());
  const objection = objectionTo(path, dataDir);
  // A refused folder can be opened only on the way to one that is not.
  const isClosed = objection && objectionTo(join(path, "project"), dataDir);
  const clouds = CLOUD_FOLDERS.map((folder) => join(realLocation(homedir()), folder))
    .filter((folder) => dirname(folder) === path && existsSync(folder));
  if (isClosed && !clouds.length) {
    throw new Refusal("forbidden", `${path} cannot be browsed: ${objection}. Choose another.`);
  }
  const entries = await readdir(path, { withFileTypes: true }).catch(() => {
    throw new Refusal("forbidden", `${path} cannot be listed. Check its permissions.`);
  });
  const names: string[] = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
    if (isClosed && !clouds.includes(join(path, entry.name))) continue;
    const target = entry.isSymbolicLink()
      ? await stat(join(path, entry.name)).catch(() => null)
      : entry;
    if (target?.isDirectory()) names.push(entry.name);
  }
  names.sort(new Intl.Collator(undefined, { numeric: true }).compare);
  return {
    path,
    parent: path === dirname(path) ? null : dirname(path),
    objection,
    folders: names.slice(0, LISTED).map((name) => ({
      name,
      path: join(path, name),
      repository: existsSync(join(path, name, ".git")),
    })),
    more: Math.max(names.length - LISTED, 0),
  };
}
