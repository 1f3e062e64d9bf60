import { resolve } from "node:path";

function platformFolder(): string {
  const home = Deno.env.get("HOME") || process.getBuiltinModule("node:os").homedir();
  if (Deno.build.os === "darwin") return `${home}/Library/Application Support`;
  if (Deno.build.os === "windows") return Deno.env.get("LOCALAPPDATA") || `${home}/AppData/Local`;
  return Deno.env.get("XDG_DATA_HOME") || `${home}/.local/share`;
}

/** Where all of Moot's state lives. Members can never read it. */
export function dataFolder(): string {
  const path = Deno.env.get("MOOT_DATA_DIR") || `${platformFolder()}/moot`;
  // Loading node:path takes as long as starting Deno, so it is spared where it would change nothing.
  return path.startsWith("/") && !/\/\.{0,2}(\/|$)/.test(path) ? path : resolve(path);
}

/** Holds checkouts and scratch folders, which members must reach and so cannot be in the data folder. */
export function workFolder(dataDir: string): string {
  return `${dataDir}-work`;
}
