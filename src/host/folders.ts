import envPaths from "env-paths";
import { resolve } from "node:path";

/** Where all of Moot's state lives. Members can never read it. */
export function dataFolder(): string {
  return resolve(Deno.env.get("MOOT_DATA_DIR") || envPaths("moot", { suffix: "" }).data);
}

/** Holds checkouts and scratch folders, which members must reach and so cannot be in the data folder. */
export function workFolder(dataDir: string): string {
  return `${dataDir}-work`;
}
