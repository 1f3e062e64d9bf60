// Codex and Claude Code read files themselves, past the gate. So what holds a secret is closed to them.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Boundary } from "../members/member.ts";
import { type Gate, withoutNulGaps } from "../security/secrets/gate.ts";
import { findRepo, type Repo, repoAt, tryGit } from "./git.ts";
import { realLocation, relativePath, within } from "./paths.ts";
import { scanFolder } from "./scan.ts";
import { searchForSecrets } from "./secret_files.ts";
import type { PathRules } from "./withheld.ts";
import type { Closed } from "./workspace.ts";

/** A history too long to search in this time is taken to hold a secret. */
const HISTORY_SEARCH_MS = 3000;
const OVERLAP = 1000;
const STORES = ["objects", "lfs", "modules", "logs", "COMMIT_EDITMSG", "MERGE_MSG", "rr-cache"];
const NO_RULES: PathRules = { exclude: [], include: [] };

/** Every object counts, as a dropped stash or a file that was once staged can still be shown. */
async function historyHoldsSecret(repo: Repo, gate: Gate): Promise<boolean> {
  const found = new AbortController();
  const signal = AbortSignal.any([found.signal, AbortSignal.timeout(HISTORY_SEARCH_MS)]);
  let text = "";
  const { code } = await tryGit(repo, [
    "cat-file",
    "--batch-all-objects",
    "--batch",
    "--unordered",
    "--buffer",
  ], {
    signal,
    keep: 0,
    onStdout(piece) {
      text = text.slice(-OVERLAP) + withoutNulGaps(piece);
      if (!signal.aborted && gate.secretsIn(text).length) found.abort();
    },
  });
  return signal.aborted || code !== 0;
}

async function storesWithSecrets(repos: (Repo | null)[], gate: Gate): Promise<string[]> {
  const stores: string[] = [];
  for (const repo of repos) {
    if (!repo || !await historyHoldsSecret(repo, gate)) continue;
    stores.push(...STORES.map((name) => join(repo.commonDir, name)));
  }
  return stores.filter((path) => existsSync(path)).map(realLocation);
}

async function filesWithSecrets(folder: string, rules: PathRules): Promise<string[]> {
  const { files, unsearched } = await searchForSecrets(
    folder,
    await scanFolder(folder, rules),
    rules,
  );
  return [...files.keys(), ...unsearched].map((path) => join(folder, path));
}

/** `home` is the owner's folder, and `root` the working tree that it is, or is a part of. */
export function secretCloser(
  { home, root, rules, target }: { home: string; root: string; rules: PathRules; target?: Repo },
  gate: Gate,
): (boundary: Boundary) => Promise<Closed> {
  let history: Promise<string[]> | undefined;

  async function searchHistory(): Promise<string[]> {
    const { repositories } = await scanFolder(root, NO_RULES);
    const nested = repositories.map((path) => repoAt(join(root, path)));
    const repos = await Promise.all([findRepo(home), ...nested]);
    return await storesWithSecrets([...repos, target ?? null], gate);
  }

  async function inTreeOf(folder: string): Promise<string[]> {
    const around = home === root
      ? []
      : await filesWithSecrets(join(folder, relative(home, root)), NO_RULES);
    return [
      ...await filesWithSecrets(folder, rules),
      ...around.filter((path) => !within(folder, path)),
    ];
  }

  return async (boundary) => {
    const { folder, level, denyRead } = boundary;
    if (level === "full-access") return { boundary, names: [] };
    const stores = await (history ??= searchHistory());
    // From a checkout, the owner's own tree can be read too.
    const files = (await Promise.all([...new Set([folder, home])].map(inTreeOf))).flat();
    const own = files.filter((path) => within(folder, path));
    return {
      boundary: { ...boundary, denyRead: [...new Set([...denyRead, ...files, ...stores])] },
      names: [
        ...stores.length ? ["git's history"] : [],
        ...own.map((path) => relativePath(folder, path)).sort(),
      ],
    };
  };
}
