// Gives the checks and the implementer's commands the same programs and variables.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Boundary } from "../../members/member.ts";
import { hostView } from "../denials.ts";
import { within } from "../paths.ts";
import { installationsOf, programsIn } from "../surroundings.ts";
import { isVirtualEnvironment } from "./dependencies.ts";
import { type FolderMove, retargetPath } from "./retarget.ts";

/** A checkout or other copy of the owner's code. */
export interface ProjectCopy {
  boundary: Boundary;
  move: FolderMove;
  dataDir: string;
  /** The owner's commands, whose programs may lie in folders that are otherwise hidden. */
  commands: string[];
  /** The copies of the dependencies. */
  installed: string[];
}

export function withProjectTools(
  { boundary, dataDir, move, commands, installed }: ProjectCopy,
): Boundary {
  const named = installationsOf(commands.flatMap(programsIn), move.from);
  const { allowRead } = hostView(dataDir, move.from, named);
  return {
    ...boundary,
    allowRead: [...new Set([...boundary.allowRead, ...allowRead])],
    env: environment(boundary, installed, move),
  };
}

function environment(
  boundary: Boundary,
  installed: string[],
  move: FolderMove,
): Record<string, string> {
  const { folder, scratch, network } = boundary;
  // From the workspace's folder upwards, as in a shell with the project activated.
  const near = installed.filter((path) => within(join(path, ".."), folder))
    .sort((a, b) => b.length - a.length);
  const venv = near.find(isVirtualEnvironment);
  const programs = [
    ...venv ? [join(venv, "bin")] : [],
    ...near.map((path) => join(path, ".bin")).filter((path) => existsSync(path)),
    ...(Deno.env.get("PATH") ?? "").split(delimiter).map((path) => retargetPath(path, move)),
  ];
  return {
    PATH: programs.join(delimiter),
    ...venv && { VIRTUAL_ENV: venv },
    // Test runners then run once, instead of watching for changes.
    CI: "1",
    NO_COLOR: "1",
    // The home folder is read-only, and these tools stop without a cache to write to.
    GOCACHE: join(scratch, "go"),
    UV_CACHE_DIR: join(scratch, "uv"),
    npm_config_cache: join(scratch, "npm"),
    npm_config_update_notifier: "false",
    ...!network && { UV_NO_SYNC: "1" },
  };
}
