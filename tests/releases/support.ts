import { join } from "node:path";
import { runProcess } from "../../src/host/process.ts";

/** A saved key goes only to the address that it was saved for, so the stand-in keeps its port. */
export const PROVIDER_PORT = 24_310;

export const keptFile = (version, extension) =>
  join(import.meta.dirname, `${version}.${extension}`);

/** Gives a scratch Moot the release's data folder. */
export async function unpack(version, moot) {
  const args = ["-xzf", keptFile(version, "tar.gz"), "-C", moot.root];
  await runProcess({ command: "tar", args, env: moot.env });
}

export async function listAll(moot) {
  return [...await moot.json(["list"]), ...await moot.json(["list", "--archived"])];
}

/** All that a kept data folder shows through the command line. */
export async function readBack(moot) {
  const sittings = [];
  for (const { id } of await listAll(moot)) {
    const { url: _, ...result } = await moot.json(["export", id, "--format", "json"]);
    sittings.push(result);
  }
  return {
    sittings,
    councils: await moot.json(["councils"]),
    weights: await moot.json(["weights"]),
    keep: (await moot.json(["settings"])).keep,
  };
}
