// The paths that a confined member cannot read.
import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";
import { variables } from "../host/environment.ts";
import { workFolder } from "../host/folders.ts";
import type { Boundary } from "../members/member.ts";
import { looksSecret } from "../security/secrets/names.ts";
import { findRepo, type Repo, repoAt, tryGit } from "./git.ts";
import { realLocation, within } from "./paths.ts";
import { type Scan, scanFolder } from "./scan.ts";
import { entriesOf, linkedFrom, privatePlaces, toolchains } from "./surroundings.ts";
import { pathMatcher, type PathRules, type Withheld, withheldBy } from "./withheld.ts";

const HOME_CREDENTIALS = [
  ...[".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".oci", ".password-store"],
  ...[".netrc", ".npmrc", ".yarnrc.yml", ".pypirc", ".pgpass", ".my.cnf", ".s3cfg", ".env"],
  ...[".git-credentials", ".vault-token", ".terraformrc", ".terraform.d/credentials.tfrc.json"],
  ...[".cargo/credentials", ".cargo/credentials.toml", ".gem/credentials", ".m2/settings.xml"],
  ...[".gradle/gradle.properties", ".cache/huggingface/token", ".cache/huggingface/stored_tokens"],
  ...[".claude", ".claude.json", ".codex", ".hermes", ".gemini", ".ollama/id_ed25519"],
  ...[".bash_history", ".zsh_history", ".python_history", ".psql_history", ".node_repl_history"],
  // Shell start-up files are where API keys are usually exported.
  ...[".bashrc", ".bash_profile", ".profile", ".zshrc", ".zshenv", ".zprofile"],
  ...[".local/share/keyrings", ".local/share/opencode", ".local/share/fish", ".mozilla"],
  ...["Library/Keychains", "Library/Cookies", "Library/Application Support/Google/Chrome"],
  "Library/Application Support/Firefox",
];
const CONFIG_CREDENTIALS = [
  ...["gh", "glab-cli", "hub", "gcloud", "doctl", "op", "rclone", "sops", "git/credentials"],
  ...["github-copilot", "containers/auth.json", "google-chrome", "chromium", "fish"],
];
const CREDENTIAL_VARIABLES = [
  ...["CODEX_HOME", "CLAUDE_CONFIG_DIR", "HERMES_HOME", "GNUPGHOME", "DOCKER_CONFIG"],
  ...["KUBECONFIG", "AWS_SHARED_CREDENTIALS_FILE", "GOOGLE_APPLICATION_CREDENTIALS"],
];

/** Where git-crypt and transcrypt keep their keys and helpers within `.git`. */
const KEY_FOLDERS = ["git-crypt", "crypt"];

/** A history too long to search in this time is taken to hold a secret. */
const HISTORY_SEARCH_MS = 3000;
const CREDENTIAL_IN_CONFIG = /https?:\/\/[^/\s]+@|extraheader|password/i;

function holdsCredential(gitConfig: string): boolean {
  try {
    return CREDENTIAL_IN_CONFIG.test(readFileSync(gitConfig, "utf8"));
  } catch {
    return false;
  }
}

/** The account's credential files and folders that exist. */
export function credentialPaths(): string[] {
  const config = Deno.env.get("XDG_CONFIG_HOME") || join(homedir(), ".config");
  return [
    ...HOME_CREDENTIALS.map((path) => join(homedir(), path)),
    ...CONFIG_CREDENTIALS.map((path) => join(config, path)),
    ...Object.values(variables(CREDENTIAL_VARIABLES)),
    ...["/etc/shadow", "/run/secrets"],
    ...[join(homedir(), ".gitconfig"), join(config, "git/config")].filter(holdsCredential),
  ].filter((path) => existsSync(path)).map(realLocation);
}

export type SandboxView = Pick<Boundary, "denyRead" | "allowRead">;

/**
 * What a confined member sees of the machine from the working tree at `root`: the system, the
 * owner's tools and whatever else is `needed`. A boundary's own folders stay open too.
 */
export function hostView(dataDir: string, root: string, needed: string[] = []): SandboxView {
  const secret = [...[dataDir, workFolder(dataDir)].map(realLocation), ...credentialPaths()];
  const places = privatePlaces(root);
  const tools = toolchains(places, root);
  const allowRead = [...tools, ...needed]
    .filter((path) => !secret.some((place) => within(place, path)));
  const amongTools = tools.flatMap((folder) =>
    entriesOf(folder).filter((entry) => entry.isFile() && looksSecret(entry.name))
      .map(({ name }) => join(folder, name))
  );
  const closed = places.filter((path) => !allowRead.includes(path));
  return { denyRead: [...closed, ...secret, ...amongTools], allowRead };
}

/** The view from a workspace. `installed` are its dependencies, which may link to other places. */
export async function workspaceView(
  dataDir: string,
  repo: Pick<Repo, "root" | "commonDir">,
  installed: string[],
): Promise<SandboxView> {
  const { tools, packages } = linkedFrom(repo.root, installed);
  const needed = [repo.root, realLocation(repo.commonDir), ...tools, ...packages];
  const { denyRead, allowRead } = hostView(dataDir, repo.root, needed);
  const theirs = await Promise.all(packages.map(async (folder) => [
    ...await secretsIn(folder),
    ...[join(folder, ".git")].filter((path) => existsSync(path) && !within(path, repo.commonDir)),
  ]));
  return { denyRead: [...denyRead, ...theirs.flat()], allowRead };
}

const secretsIn = async (folder: string, exclude: string[] = []): Promise<string[]> =>
  fileDenials(folder, await scanFolder(folder, { exclude, include: [] }));

/** The secrets in the rest of a working tree, of which `folder` may be one package. */
export async function secretsAround(
  folder: string,
  root: string,
  rules: PathRules,
): Promise<string[]> {
  if (root === folder) return [];
  return (await secretsIn(root, rules.excludeAround)).filter((path) => !within(folder, path));
}

/** The withheld files that a scan found, as absolute paths with links resolved. */
export function fileDenials(folder: string, scan: Scan): string[] {
  return scan.withheld.map((path) => resolve(folder, path)).flatMap((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) {
      return existsSync(path) && statSync(path).isFile() ? [realLocation(path)] : [];
    }
    return stats ? [path] : [];
  });
}

/** Everything withheld in a workspace or checkout: its files, and the git stores that hold them. */
export async function folderDenials(
  folder: string,
  rules: PathRules,
  scanning: Scan | Promise<Scan>,
): Promise<string[]> {
  const repo = await findRepo(folder);
  const isWithheld = withheldBy(rules);
  // This is asked of every path in the history, so it does no work on paths.
  const own = `${folder.replaceAll(sep, "/")}/`;
  const isExcludedAround = pathMatcher(rules.excludeAround ?? []);
  const judge = (path: string) =>
    path.startsWith(own)
      ? isWithheld(path.slice(own.length))
      : looksSecret(path) || isExcludedAround(path.slice(`${repo?.root}/`.length));
  const files = Promise.all([scanning, secretsAround(folder, repo?.root ?? folder, rules)])
    .then(([scan, around]) => [...fileDenials(folder, scan), ...around]);
  const encrypts = Promise.resolve(scanning).then((scan) => scan.encrypted.length > 0);
  const storeOf = (one: Repo | null) => {
    const root = one?.root.replaceAll(sep, "/");
    return one ? storeDenials(one, (path) => judge(`${root}/${path}`), files, encrypts) : [];
  };
  const nested = async () =>
    await Promise.all(
      (await scanning).repositories.map((path) => repoAt(resolve(folder, path)).then(storeOf)),
    );
  return [...new Set((await Promise.all([files, storeOf(repo), nested()])).flat(2))];
}

async function storeDenials(
  repo: Repo,
  withheld: Withheld,
  files: Promise<string[]>,
  encrypts: Promise<boolean>,
): Promise<string[]> {
  const keys = [repo.gitDir, repo.commonDir].flatMap((store) =>
    KEY_FOLDERS.map((name) => join(store, name))
  )
    .filter((path) => existsSync(path));
  const [encrypted, tracked, staged, config] = await Promise.all([
    encrypts,
    everTracks(repo, withheld),
    files.then((paths) => onceStaged(repo, paths)),
    readFile(join(repo.commonDir, "config"), "utf8").catch(() => ""),
  ]);
  const names = [
    // Transcrypt has git cache decrypted text among the objects.
    ...tracked || staged || encrypted || keys.length ? ["objects", "lfs", "modules"] : [],
    ...CREDENTIAL_IN_CONFIG.test(config) ? ["config", "FETCH_HEAD", "logs"] : [],
  ];
  const stores = names.map((name) => join(repo.commonDir, name)).filter((path) => existsSync(path));
  return [...stores, ...keys].map(realLocation);
}

/** Whether the index, or any commit that a ref, a stash or the reflog reaches, has such a path. */
async function everTracks(repo: Repo, withheld: Withheld): Promise<boolean> {
  const history = ["log", "--all", "--reflog", "--root", "--diff-merges=first-parent"];
  const added = ["--format=", "--name-only", "--no-renames", "--diff-filter=A"];
  const found = new AbortController();
  const signal = AbortSignal.any([found.signal, AbortSignal.timeout(HISTORY_SEARCH_MS)]);
  const results = await Promise.all([["ls-files"], [...history, ...added]].map((args) => {
    let partial = "";
    const onStdout = (text: string) => {
      const names = (partial + text).split("\0");
      partial = names.pop() ?? "";
      if (names.some((name) => name && withheld(name))) found.abort();
    };
    return tryGit(repo, [...args, "-z"], { signal, onStdout, keep: 0 });
  }));
  return found.signal.aborted || results.some((result) => result.code !== 0);
}

/** A file that was added and then reset is in no commit, and still in the store. */
async function onceStaged(repo: Repo, paths: string[]): Promise<boolean> {
  const files = paths.filter((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size > 0 && stats.size < 1_000_000 && looksSecret(path);
  });
  if (!files.length) return false;
  const hashes = await tryGit(repo, ["hash-object", "--no-filters", "--", ...files]);
  const known = await tryGit(repo, ["cat-file", "--batch-check"], { stdin: hashes.stdout });
  return known.stdout.includes(" blob ");
}
