// Codex's flags. Each one that turns something off was seen to matter.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { writes } from "../../rules/core/levels.ts";
import { exportLines, holds } from "../layers.ts";
import type { Boundary } from "../member.ts";
import { confinement, SIGN_IN_VARIABLES } from "./confinement.ts";
import { fitsArgument, type Workdir } from "./program.ts";

type Toml = string | number | boolean | Toml[] | { [key: string]: Toml };

function toml(value: Toml): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(",")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, item]) => `${toml(key)}=${toml(item)}`).join(",")}}`;
}

export const config = (settings: Record<string, Toml>): string[] =>
  Object.entries(settings).flatMap(([key, value]) => ["-c", `${key}=${toml(value)}`]);

export const disable = (...features: string[]): string[] =>
  features.flatMap((feature) => ["--disable", feature]);

export const PROFILE = "moot";

export const EXEC = [
  ...["exec", "--json", "--skip-git-repo-check"],
  ...["--ignore-user-config", "--ignore-rules"],
  ...config({
    "approval_policy": "never",
    "project_doc_max_bytes": 0,
    "allow_login_shell": false,
    "analytics.enabled": false,
    "agents.enabled": false,
    "skills.include_instructions": false,
    "tools.experimental_request_user_input.enabled": false,
  }),
  ...disable("hooks", "plugins", "apps", "unbounded_connection_retries", "shell_snapshot"),
  ...disable("view_image", "goals", "sleep_tool", "image_generation"),
  ...disable("tool_suggest", "model_catalog_lookup"),
];

/**
 * Codex runs `git status` outside its sandbox, and that runs a repository's filters. With this in
 * its own environment it finds no repository. Its commands do not inherit it.
 */
export const blindToGit = (workdir: Workdir): Record<string, string> => ({
  GIT_DIR: workdir.empty,
});

/**
 * Has bash or zsh set the boundary's variables as it starts. Given to Codex itself, a PATH into the
 * checkout could supply the program that starts the sandbox.
 */
export async function shellStartUp(
  workdir: Workdir,
  boundary: Boundary | undefined,
): Promise<string[]> {
  if (!boundary?.env) return [];
  const file = await workdir.file(
    ".zshenv",
    `unset BASH_ENV ZDOTDIR\n${exportLines(boundary.env)}\n`,
  );
  // A first-level bash whose input is a socket takes itself for a remote shell, and skips BASH_ENV.
  const variables = { BASH_ENV: file, ZDOTDIR: workdir.root, SHLVL: "1" };
  return config({ "shell_environment_policy.set": variables });
}

export const TOKEN_VARIABLE = "MOOT_TOOLS_TOKEN";

/** `-s` would silently discard a profile's read denials, so the confined levels never pass it. */
export function permissions(workdir: Workdir, boundary: Boundary | undefined): string[] {
  const environment = config({
    "shell_environment_policy.inherit": "all",
    "shell_environment_policy.exclude": ["GIT_DIR", TOKEN_VARIABLE, ...SIGN_IN_VARIABLES],
  });
  const profile: Toml = boundary
    ? { filesystem: filesystem(workdir, boundary), network: { enabled: boundary.network } }
    : { filesystem: { ":minimal": "read", [workdir.empty]: "read" } };
  return [
    ...environment,
    ...boundary?.level === "full-access"
      ? config({ sandbox_mode: "danger-full-access" })
      : config({ default_permissions: PROFILE, [`permissions.${PROFILE}`]: profile }),
  ];
}

/** A path with one of these is taken for a glob, which only a denial may be. */
const GLOB = /[[\]*?]/;

function filesystem(workdir: Workdir, boundary: Boundary): Record<string, Toml> {
  const { hidden, open, frozen } = confinement(workdir, boundary);
  // Codex cannot make a hole in a denial only to read, so all that is around such a one is listed.
  const walls = hidden.filter((path) => open.some((inner) => holds(path, inner)));
  const around = (path: string): string[] => {
    if (hidden.includes(path) || ["/dev", "/proc"].includes(path)) return [];
    if (!walls.some((wall) => holds(path, wall))) return [path];
    return readdirSync(path, { withFileTypes: true }).filter((entry) => !entry.isSymbolicLink())
      .flatMap((entry) => around(join(path, entry.name)));
  };
  const readable = ["/", ...open].flatMap(around);
  const denied = hidden.filter((path) => readable.some((folder) => holds(folder, path)));
  const writable = [
    workdir.tmp,
    boundary.scratch,
    ...writes(boundary.level) ? [boundary.folder] : [],
  ];
  const kept = frozen.filter((path) => writable.some((folder) => holds(folder, path)));
  const grant = (paths: string[], access: string) =>
    Object.fromEntries(
      paths.filter((path) => !GLOB.test(path) && path !== boundary.folder)
        .map((path) => [path, access]),
    );
  const literal = (path: string): string =>
    GLOB.test(path) ? path.replace(/[[\]*?{}]/g, "[$&]") : path;
  return {
    ":minimal": "read",
    ":workspace_roots": { ".": writes(boundary.level) ? "write" : "read" },
    ...grant(readable, "read"),
    ...grant(writable, "write"),
    ...Object.fromEntries(kept.map((path) => [path, "read"])),
    ...Object.fromEntries(denied.map((path) => [literal(path), "deny"])),
  };
}

/**
 * `$name` or `[$name](path)` anywhere in a prompt sends that skill's file to the model, be it the
 * repository's or the owner's. Skills have no single switch, so each one that is named is turned off.
 */
export function withoutSkills(prompt: string, cwd: string): { flags: string[]; stdin: string } {
  const found = (pattern: RegExp): string[] => [
    ...new Set(Array.from(prompt.matchAll(pattern), (match) => match[1])),
  ];
  const paths = found(/\[\$[\w:-]+\]\s*\(([^)]{1,4096})\)/g)
    .map((path) => resolve(cwd, path.trim().replace(/^skill:\/\//, "")).toWellFormed());
  const flags = config({
    "skills.config": [
      ...found(/\$([\w:-]{1,130})/g).map((name) => ({ name, enabled: false })),
      ...paths.map((path) => ({ path, enabled: false })),
    ],
  });
  // Minified code has too many names for a command line. An invisible joiner breaks them instead.
  return fitsArgument(flags.join())
    ? { flags, stdin: prompt }
    : { flags: [], stdin: prompt.replace(/\$(?=[\w:-])/g, "$$\u2060") };
}
