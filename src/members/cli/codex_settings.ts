// Codex's flags. Each one that turns something off was seen to matter.
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { writes } from "../../rules/levels.ts";
import type { Boundary } from "../member.ts";
import { denials, holds, SIGN_IN_VARIABLES } from "./confinement.ts";
import { type Booth, fitsArgument } from "./program.ts";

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
  ...["exec", "--json", "--ephemeral", "--skip-git-repo-check"],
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
export const blindToGit = (booth: Booth): Record<string, string> => ({ GIT_DIR: booth.empty });

export const TOKEN_VARIABLE = "MOOT_TOOLS_TOKEN";

/** `-s` would silently discard a profile's read denials, so the confined levels never pass it. */
export function permissions(booth: Booth, boundary: Boundary | undefined): string[] {
  const environment = config({
    "shell_environment_policy.inherit": "all",
    "shell_environment_policy.exclude": ["GIT_DIR", TOKEN_VARIABLE, ...SIGN_IN_VARIABLES],
  });
  const profile: Toml = boundary
    ? { filesystem: filesystem(booth, boundary), network: { enabled: boundary.network } }
    : { filesystem: { ":minimal": "read", [booth.empty]: "read" } };
  return [
    ...environment,
    ...boundary?.level === "full-access"
      ? config({ sandbox_mode: "danger-full-access" })
      : config({ default_permissions: PROFILE, [`permissions.${PROFILE}`]: profile }),
  ];
}

function filesystem(booth: Booth, boundary: Boundary): Record<string, string> {
  const { read, write } = denials(boundary);
  const denied = read.flatMap((path) => {
    // Codex's installer puts it beside its sign-in, and it starts itself again inside the sandbox.
    const program = join(path, "packages", "standalone");
    if (existsSync(program)) return [...neighbours(path, [program]), join(path, "auth.json")];
    const encloses = boundary.level === "read-only" && holds(path, boundary.folder);
    return encloses ? neighbours(path, [boundary.folder, boundary.scratch]) : [path];
  });
  // A denial with one of these characters is taken for a glob.
  const literal = (path: string): string =>
    /[[\]*?]/.test(path) ? path.replace(/[[\]*?{}]/g, "[$&]") : path;
  const writable = [
    booth.tmp,
    boundary.scratch,
    ...writes(boundary.level) ? [boundary.folder] : [],
  ];
  // The owner's own paths are left out where they can be: only a denial may hold those characters.
  const frozen = write.filter((path) => writable.some((folder) => holds(folder, path)));
  return {
    ":root": "read",
    ...Object.fromEntries(writable.map((path) => [path, "write"])),
    ...Object.fromEntries(frozen.map((path) => [path, "read"])),
    ...Object.fromEntries(denied.map((path) => [literal(path), "deny"])),
  };
}

/** Everything now under `folder` but `kept`. Codex cannot make a hole in a denial only to read. */
function neighbours(folder: string, kept: string[]): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink())
    .map((entry) => join(folder, entry.name))
    .filter((path) => !kept.includes(path))
    .flatMap((path) => kept.some((own) => holds(path, own)) ? neighbours(path, kept) : [path]);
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
