// What a boundary means for either CLI.
import { existsSync } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { minimalEnvironment, variables } from "../../host/environment.ts";
import { advice, mootCommand, NO_SHELL, Refusal } from "../../rules/core/refusal.ts";
import { holds, type Layers, layers } from "../layers.ts";
import type { Boundary } from "../member.ts";
import type { Workdir } from "./program.ts";

/** A CLI may be handed one of these to sign in with. Its commands never are. */
export const SIGN_IN_VARIABLES = [
  ...["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"],
  ...["CODEX_API_KEY", "CODEX_ACCESS_TOKEN", "OPENAI_API_KEY"],
];

function credentialPaths(): string[] {
  const { HOME } = minimalEnvironment();
  const usual = HOME ? [".codex", ".claude", ".claude.json"].map((name) => join(HOME, name)) : [];
  return [...usual, ...Object.values(variables(["CODEX_HOME", "CLAUDE_CONFIG_DIR"]))];
}

/** bubblewrap takes 9,000 arguments, and Claude Code spends nine on each denial. */
const MOST_DENIALS = 900;

/**
 * The paths to hand to a sandbox. A denial of a missing one would make a placeholder appear there,
 * and one inside another could not be mounted.
 */
export function confinement(workdir: Workdir, boundary: Boundary): Layers & { frozen: string[] } {
  const real = (paths: string[]): string[] => [
    ...new Set(paths.filter((path) => existsSync(path)).map((path) => Deno.realPathSync(path))),
  ];
  const { hidden, open } = layers(
    real([...boundary.denyRead, ...credentialPaths(), workdir.home]),
    real([...boundary.allowRead, boundary.folder, boundary.scratch, workdir.root]),
  );
  if (boundary.shell && hidden.length > MOST_DENIALS) {
    const cause = `A coding CLI's sandbox can hide ${MOST_DENIALS} paths, not ${hidden.length}.`;
    throw new Refusal("too-many", advice`${cause} Exclude whole folders, or use ${NO_SHELL}.`);
  }
  const leaves = hidden.filter((path) => !open.some((inner) => holds(path, inner)));
  const frozen = real(boundary.denyWrite)
    .filter((path) => !leaves.some((leaf) => leaf === path || holds(leaf, path)));
  return { hidden, open, frozen };
}

export function noSandbox(label: string, reason: string): Refusal {
  const how = advice`Run ${mootCommand("doctor")} to see what it needs, or use ${NO_SHELL}.`;
  return new Refusal("unavailable", advice`${label}'s sandbox cannot start: ${reason} ${how}`);
}

/** Names that the sandboxes mount over, which leaves an empty file or folder when none was there. */
const PLACEHOLDERS = [
  ...[".agents", ".aws", ".claude", ".codex", ".git", ".idea", ".vscode", ".mcp.json"],
  ...[".bashrc", ".bash_profile", ".profile", ".zshrc", ".zprofile"],
  ...[".gitconfig", ".gitmodules", ".ripgreprc"],
  ...[".cc-writes", "agents", "commands", "hooks", "skills", "settings.json", "settings.local.json"]
    .map((name) => `.claude/${name}`),
];

/** On disposal, removes the placeholders that have appeared in a checkout. */
export function sweepAfter(boundary: Boundary | undefined): AsyncDisposable {
  const absent = boundary?.level === "workspace-write"
    ? PLACEHOLDERS.map((name) => join(boundary.folder, name)).filter((path) => !existsSync(path))
    : [];
  return {
    async [Symbol.asyncDispose]() {
      for (const path of absent) if (await isHollow(path)) await rm(path, { recursive: true });
    },
  };
}

async function isHollow(path: string): Promise<boolean> {
  const info = await lstat(path).catch(() => null);
  if (!info?.isDirectory()) return Boolean(info?.isFile() && info.size === 0);
  const children = await readdir(path);
  return (await Promise.all(children.map((name) => isHollow(join(path, name))))).every(Boolean);
}
