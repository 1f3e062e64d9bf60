// Clones a repository for review, and refreshes an earlier clone.
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Cloned } from "../contract/folders.ts";
import { variables } from "../host/environment.ts";
import type { ProcessResult } from "../host/process.ts";
import { Refusal } from "../rules/core/refusal.ts";
import {
  git,
  gitLine,
  type GitOptions,
  gitReason,
  plainGit,
  type Repo,
  repoAt,
  resolveCommit,
  tryGit,
} from "./git.ts";
import { expandHome, objectionTo, realLocation } from "./paths.ts";
import { isDirty } from "./status.ts";

const TIME_LIMIT_MINUTES = 10;

/** What the host's git and its credential helpers need in order to reach a server. */
const HOST_VARIABLES = [
  ...["HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy", "NO_PROXY", "no_proxy"],
  ...["GIT_SSL_CAINFO", "GIT_SSL_CAPATH", "SSL_CERT_FILE", "SSH_AUTH_SOCK"],
  ...["GH_TOKEN", "GITHUB_TOKEN", "GH_CONFIG_DIR", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR"],
];

/** The options of a git command that reaches a server, with the owner's own sign-in. */
export function onlineGit(...stops: AbortSignal[]): GitOptions {
  return {
    signal: AbortSignal.any([...stops, AbortSignal.timeout(TIME_LIMIT_MINUTES * 60_000)]),
    env: {
      ...variables(HOST_VARIABLES),
      // The owner's configuration may rewrite https addresses to ssh.
      GIT_ALLOW_PROTOCOL: "https:ssh",
      GIT_ASKPASS: "",
      SSH_ASKPASS_REQUIRE: "never",
      GCM_INTERACTIVE: "never",
    },
  };
}

export function repositoryAddress(typed: string): URL {
  const text = typed.trim().replace(/^(www\.)?github\.com\//, "https://github.com/");
  const url = URL.parse(/^\w[\w-]*\/[\w.-]+$/.test(text) ? `https://github.com/${text}` : text);
  if (url?.username || url?.password) {
    throw new Refusal("invalid", "Leave the credentials out of the address: git's own are used.");
  }
  const parts = url?.pathname.replace(/(\.git)?\/*$/, "").split("/").slice(1) ?? [];
  if (
    url?.protocol !== "https:" || !parts.length || parts.some((part) => /^(\.*|\.git)$/i.test(part))
  ) {
    throw new Refusal("invalid", "Give a repository's https address, or GitHub's owner/name.");
  }
  if (url.host === "github.com" && parts.length > 2) {
    const repository = parts.slice(0, 2).join("/");
    throw new Refusal(
      "invalid",
      `That is a page within a repository. Clone ${repository} instead, and name the branch if you need one.`,
    );
  }
  return new URL(url.origin + url.pathname.replace(/\/+$/, ""));
}

const identity = (url: URL): string =>
  `${url.host.replace(/[^\w.-]/g, "_")}${url.pathname.replace(/(\.git)?\/*$/, "")}`;

export async function cloneRepository(
  { url: typed, branch }: { url: string; branch?: string },
  dataDir: string,
  signal: AbortSignal,
): Promise<Cloned> {
  const url = repositoryAddress(typed);
  const root = resolve(expandHome(Deno.env.get("MOOT_REPO_DIR") || join(homedir(), "moot-repos")));
  if (branch) await assertBranchName(branch);
  // A folder for each branch, so that a meeting on one never has its files swapped for another's.
  const path = realLocation(
    join(
      root,
      identity(url) + (branch ? `@${branch.replaceAll("%", "%25").replaceAll("/", "%2F")}` : ""),
    ),
  );
  const objection = objectionTo(path, dataDir);
  if (objection) {
    throw new Refusal(
      "forbidden",
      `${path} cannot be a workspace: ${objection}. Change MOOT_REPO_DIR.`,
    );
  }
  const online = onlineGit(signal);
  const result = existsSync(path)
    ? await refresh(url, path, online)
    : await clone({ url, branch }, root, path, online);
  const repo = await repoAt(path);
  return { path, origin: url.href, head: repo && await resolveCommit(repo, "HEAD"), ...result };
}

type Outcome = Pick<Cloned, "outcome" | "message">;

async function assertBranchName(branch: string): Promise<void> {
  const wellFormed = !/^-|\0/.test(branch) &&
    (await plainGit(["check-ref-format", `refs/heads/${branch}`])).code === 0;
  if (!wellFormed) {
    throw new Refusal("invalid", `${JSON.stringify(branch)} cannot be the name of a branch.`);
  }
}

async function clone(
  { url, branch }: { url: URL; branch?: string },
  root: string,
  path: string,
  online: GitOptions,
): Promise<Outcome> {
  await mkdir(root, { recursive: true });
  const draft = await mkdtemp(join(root, ".cloning-"));
  try {
    const flags = ["--quiet", "--depth=1", "--no-checkout", "--template=", "--origin=origin"];
    if (branch) flags.push(`--branch=${branch}`);
    const result = await plainGit(["clone", ...flags, "--", url.href, draft], {
      ...online,
      cwd: root,
    });
    if (/Remote branch .* not found/.test(result.stderr)) {
      throw new Refusal("invalid", `${url} has no branch or tag named ${branch}. Check the name.`);
    }
    refuseFailure(url, result);
    const repo = await repoAt(draft);
    if (repo && await resolveCommit(repo, "HEAD")) await git(repo, ["reset", "--quiet", "--hard"]);
    await mkdir(dirname(path), { recursive: true });
    await rename(draft, path).catch(() => {
      throw new Refusal(
        "conflict",
        `${path} was made while this clone ran. Clone again to refresh it.`,
      );
    });
    return { outcome: "cloned", message: "Cloned." };
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function refresh(url: URL, path: string, online: GitOptions): Promise<Outcome> {
  const repo = await repoAt(path);
  const origin = repo && URL.parse(await gitLine(repo, ["config", "remote.origin.url"]) ?? "");
  if (!repo || !origin || identity(origin) !== identity(url)) {
    throw new Refusal("conflict", `${path} exists and is not a clone of ${url}. Move it away.`);
  }
  const [head, before] = await Promise.all(
    ["HEAD", "@{upstream}"].map((ref) => resolveCommit(repo, ref)),
  );
  refuseFailure(
    url,
    await tryGit(repo, ["fetch", "--quiet", "--no-recurse-submodules", "origin"], online),
  );
  const latest = await resolveCommit(repo, "@{upstream}");
  const kept = (why: string): Outcome => ({
    outcome: "kept",
    message: `Fetched, but left as it is: ${why}.`,
  });
  if (head === latest) return { outcome: "current", message: "Already up to date." };
  if (!latest) return kept("its branch follows none on the server");
  if (head && head !== before && !await isAncestor(repo, head, latest)) {
    return kept("it has commits that the server lacks");
  }
  if (await isDirty(repo)) return kept("it has uncommitted work");
  // Unlike a reset, this spares a file of the owner's that git ignores.
  const branch = (await git(repo, ["symbolic-ref", "--short", "HEAD"])).trim();
  const flags = ["--quiet", "--no-overwrite-ignore", "-B", branch];
  const moved = await tryGit(repo, ["checkout", ...flags, latest]);
  if (moved.code !== 0) {
    const file = moved.stderr.match(/^\t(.+)$/m)?.[1];
    return kept(file ? `your ${file} would be overwritten` : gitReason(moved));
  }
  return { outcome: "updated", message: "Updated to the latest commit." };
}

const isAncestor = async (repo: Repo, older: string, newer: string): Promise<boolean> =>
  (await tryGit(repo, ["merge-base", "--is-ancestor", older, newer])).code === 0;

function refuseFailure(url: URL, result: ProcessResult): void {
  if (result.code === 0) return;
  const reason = result.stopped
    ? `stopped, or still not done after ${TIME_LIMIT_MINUTES} minutes`
    : gitReason(result);
  const signIn = url.host === "github.com"
    ? "gh auth login, then gh auth setup-git"
    : `git ls-remote ${url} with a credential helper set up`;
  const remedy = /auth|username|password|not found|40[13]/i.test(reason)
    ? `Check the address. If it is private, sign git in first: run ${signIn}.`
    : "Check the address and the connection.";
  throw new Refusal(
    "unavailable",
    `Git could not fetch ${url}: ${reason.replace(/\.$/, "")}. ${remedy}`,
  );
}
