// Paths as Claude Code's permission rules spell them.
import type { System } from "../../host/spawn.ts";

/** Claude Code matches `C:\Users` as `/c/Users`, and `\\host\share` as `//host/share`. */
const posixForm = (path: string): string =>
  path.replaceAll("\\", "/").replace(/^\/\/\?\/UNC\//, "//").replace(/^\/\/\?\//, "")
    .replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`);

/** A pattern for exactly this full path. With one leading slash it would be relative to the settings. */
export function rulePattern(system: System, path: string): string {
  const full = system === "windows" ? posixForm(path) : path;
  return `/${full.replace(/[[\]*?()\\]/g, "\\$&")}`;
}
