// The paths that a confined member cannot read.
import { existsSync, lstatSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { variables } from "../host/environment.ts";
import { workFolder } from "../host/folders.ts";
import { looksSecret } from "../rules/secret_names.ts";
import { findRepo, type Repo, repoAt, tryGit } from "./git.ts";
import { realLocation, relativePath, within } from "./paths.ts";
import { type Scan, scanFolder } from "./scan.ts";
import { type PathRules, type Withheld, withheldBy } from "./withheld.ts";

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

/** A history too long to search in this time is taken to hold a secret. */
const HISTORY_SEARCH_MS = 3000;
const CREDENTIAL_IN_CONFIG = /https?:\/\/[^/\s]+@|extraheader|password/i;

/** The account's credential files and folders that exist. */
export function credentialPaths(): string[] {
  const config = Deno.env.get("XDG_CONFIG_HOME") || join(homedir(), ".config");
  return [
    ...HOME_CREDENTIALS.map((path) => join(homedir(), path)),
    ...CONFIG_CREDENTIALS.map((path) => join(config, path)),
    ...Object.values(variables(CREDENTIAL_VARIABLES)),
    ...["/etc/shadow", "/run/secrets"],
  ].filter((path) => existsSync(path)).map(realLocation);
}

/** Denied to every confined member. A boundary's own folders within the work folder stay open. */
export function hostDenials(dataDir: string): string[] {
  return [...[dataDir, workFolder(dataDir)].map(realLocation), ...credentialPaths()];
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
  known?: Scan,
): Promise<string[]> {
  const scan = known ?? await scanFolder(folder, rules);
  const repo = await findRepo(folder);
  const isWithheld = withheldBy(rules);
  const judge = (path: string) =>
    within(folder, path) ? isWithheld(relativePath(folder, path)) : looksSecret(path);
  const files = fileDenials(folder, scan);
  if (repo && repo.root !== folder) {
    const around = await scanFolder(repo.root, { exclude: [], include: [] });
    files.push(...fileDenials(repo.root, around).filter((path) => !within(folder, path)));
  }
  const nested = await Promise.all(scan.repositories.map((path) => repoAt(resolve(folder, path))));
  const stores = await Promise.all(
    [repo, ...nested].filter((one) => one !== null)
      .map((one) => storeDenials(one, (path) => judge(join(one.root, path)), files)),
  );
  return [...new Set([...files, ...stores.flat()])];
}

async function storeDenials(repo: Repo, withheld: Withheld, files: string[]): Promise<string[]> {
  const [tracked, staged, config] = await Promise.all([
    everTracks(repo, withheld),
    onceStaged(repo, files),
    readFile(join(repo.commonDir, "config"), "utf8").catch(() => ""),
  ]);
  const names = [
    ...tracked || staged ? ["objects", "lfs", "modules"] : [],
    ...CREDENTIAL_IN_CONFIG.test(config) ? ["config", "FETCH_HEAD", "logs"] : [],
  ];
  return names.map((name) => join(repo.commonDir, name)).filter((path) => existsSync(path))
    .map(realLocation);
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
      partial = names.pop()!;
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
