// Tells what a repository's git filters are for, without running any of them.
import { join, resolve } from "node:path";
import { findRepo, git, gitBytes, type Repo, repoAt, splitNames, tryGit } from "./git.ts";
import { readBytes } from "./open_file.ts";
import { relativePath } from "./paths.ts";

/** A `notebook` filter is taken to strip outputs, as nbstripout and its kin do. */
export type FilterKind = "encrypted" | "lfs" | "notebook" | "other";

/** In a filter's name or in its commands. */
const ENCRYPTS =
  /crypt|secret|redact|strongbox|(?<![a-z\d])(sops|vault|gpg2?|pgp|r?age|openssl|seal)(?![a-z\d])/i;
const CIPHERTEXT =
  /^(\0GITCRYPT|U2FsdGVk|Salted__|age-encryption|-----BEGIN (PGP MESSAGE|AGE)|\$ANSIBLE_VAULT)|ENC\[AES/;
const NOT_PROSE = /[\0\uFFFD]|^[\w+/=\r\n-]{24,}$/;
const SAMPLE = { files: 5, bytes: 1_000_000 };
/** git-secret, BlackBox and the like keep `name.gpg` in git, and decrypt it to `name`. */
const ENCRYPTED_COPY = /\.(secret|gpg|age|enc)$/;

/** The paths, relative to `folder`, that a filter covers. */
export async function filterKinds(
  repo: Repo,
  folder: string,
  paths: string[],
): Promise<Map<string, FilterKind>> {
  const kinds = new Map<string, FilterKind>();
  for (const [name, covered] of await pathsByFilter(repo, folder, paths)) {
    const encrypts = name !== "lfs" && await isEncrypting(repo, folder, name, covered);
    for (const path of covered) {
      const plain = name === "lfs" ? "lfs" : path.endsWith(".ipynb") ? "notebook" : "other";
      if (kinds.get(path) !== "encrypted") kinds.set(path, encrypts ? "encrypted" : plain);
    }
  }
  return kinds;
}

/** Asks the staged `.gitattributes` too, so that an edit to the file exposes nothing. */
async function pathsByFilter(repo: Repo, folder: string, paths: string[]) {
  const found = new Map<string, Set<string>>();
  if (!paths.length) return found;
  const options = { cwd: folder, stdin: `${paths.join("\0")}\0` };
  // With --all, git prints nothing for the many paths that have no attribute.
  const answers = await Promise.all(
    [["--cached"], []].map((flags) =>
      git(repo, ["check-attr", ...flags, "--all", "--stdin", "-z"], options)
    ),
  );
  const fields = answers.join("").split("\0");
  for (let at = 0; at + 2 < fields.length; at += 3) {
    const [path, attribute, name] = fields.slice(at, at + 3);
    if (attribute !== "filter" || name === "set" || name === "unset") continue;
    found.set(name, (found.get(name) ?? new Set<string>()).add(path));
  }
  return found;
}

async function isEncrypting(repo: Repo, folder: string, name: string, paths: Set<string>) {
  if (ENCRYPTS.test(name)) return true;
  for (const step of ["clean", "process"]) {
    // The last value is the empty one that disarms the filter.
    const { stdout } = await tryGit(repo, ["config", "--get-all", `filter.${name}.${step}`]);
    // The folders on the way to a program say nothing of what it does.
    if (ENCRYPTS.test(stdout.replace(/\S*\//g, ""))) return true;
  }
  const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes.subarray(0, 4000));
  for (const path of [...paths].slice(0, SAMPLE.files)) {
    const saved = await readBytes(join(folder, path), SAMPLE.bytes).catch(() => null);
    const stored = saved && await gitBytes(repo, ["cat-file", "blob", `:./${path}`], folder);
    if (!saved || !stored) continue;
    const looksEncrypted = (shape: RegExp) => shape.test(text(stored)) && !shape.test(text(saved));
    if (looksEncrypted(CIPHERTEXT) || looksEncrypted(NOT_PROSE)) return true;
  }
  return false;
}

/** Of the `files` that a scan of the folder found, those that git keeps only encrypted. */
export async function encryptedFiles(
  folder: string,
  { files, withheld, repositories }: Record<"files" | "withheld" | "repositories", string[]>,
): Promise<string[]> {
  const found = new Set(
    [...files, ...withheld].filter((path) => ENCRYPTED_COPY.test(path))
      .map((path) => path.replace(ENCRYPTED_COPY, "")),
  );
  for (const place of ["", ...repositories]) {
    const root = resolve(folder, place);
    const repo = await (place ? repoAt(root) : findRepo(root));
    if (!repo) continue;
    const own = files.filter((path) => path.startsWith(place)).map((path) =>
      path.slice(place.length)
    );
    for (const path of await encryptedIn(repo, root, own)) found.add(place + path);
  }
  return files.filter((path) => found.has(path));
}

async function encryptedIn(repo: Repo, folder: string, files: string[]): Promise<string[]> {
  const [kinds, moved] = await Promise.all([filterKinds(repo, folder, files), movedOut(repo)]);
  return [
    ...[...kinds].filter(([, kind]) => kind === "encrypted").map(([path]) => path),
    ...moved.map((path) => relativePath(folder, join(repo.root, path))),
  ];
}

/** After `git mv`, an encrypted file may have a name that no filter covers. */
async function movedOut(repo: Repo): Promise<string[]> {
  const flags = ["--cached", "--no-relative", "--name-status", "--diff-filter=R", "-M100%", "-z"];
  const fields = splitNames((await tryGit(repo, ["diff", ...flags])).stdout);
  const kinds = await filterKinds(repo, repo.root, fields.filter((_, at) => at % 3 === 1));
  return fields.filter((_, at) => at % 3 === 2 && kinds.get(fields[at - 1]) === "encrypted");
}
