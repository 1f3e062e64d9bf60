// Gets a pull request's commits into a repository of Moot's own. Nobody vouches for them.
import { Buffer } from "node:buffer";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Refusal } from "../../rules/core/refusal.ts";
import type { PullRequestFacts } from "../../rules/core/workspace.ts";
import { onlineGit } from "../clone.ts";
import { git, gitLine, gitReason, type Repo, tryGit } from "../git.ts";
import type { Ends } from "./revisions.ts";

export interface PullRequest {
  facts: PullRequestFacts;
  /** Its title and description, which its author wrote. */
  words: string;
  baseCommit: string;
  /** Where git can get its commits, the likeliest first. */
  sources: string[];
  /** The token, and the one origin that may be sent it. */
  signIn?: { origin: string; token: string };
}

export interface Remote {
  name: string;
  url: string;
}

/** Git takes the last to mean all of the history. */
const DEPTHS = [50, 1000, 2 ** 31 - 1];
/** A few objects that name each other many times can stand for more files than a disk holds. */
const MOST = { files: 1_000_000, gigabytes: 10 };

export async function remotesOf(repo: Repo): Promise<Remote[]> {
  const listing = await git(repo, ["remote", "--verbose"]);
  return [...listing.matchAll(/^(.+)\t(.+) \(fetch\)/gm)].map(([, name, url]) => ({ name, url }));
}

/** By variables, so that the token is in no file and no list of processes. */
function signInVariables({ signIn }: PullRequest, source: string): Record<string, string> {
  if (!signIn || URL.parse(source)?.origin !== signIn.origin) return {};
  const basic = Buffer.from(`x-access-token:${signIn.token}`).toString("base64");
  return {
    GIT_CONFIG_COUNT: "2",
    GIT_CONFIG_KEY_0: `http.${signIn.origin}/.extraHeader`,
    GIT_CONFIG_VALUE_0: `Authorization: Basic ${basic}`,
    GIT_CONFIG_KEY_1: "http.followRedirects",
    GIT_CONFIG_VALUE_1: "false",
  };
}

async function fetchCommits(store: Repo, pull: PullRequest, flags: string[]): Promise<void> {
  const wanted = [`+${pull.facts.head}:refs/moot/head`, `+${pull.baseCommit}:refs/moot/base`];
  const fetch = [
    "fetch",
    "--quiet",
    "--no-tags",
    "--no-recurse-submodules",
    "--no-write-fetch-head",
  ];
  let reason: string | undefined;
  for (const source of pull.sources) {
    const { signal, env } = onlineGit();
    const result = await tryGit(store, [...fetch, ...flags, "--", source, ...wanted], {
      signal,
      env: { ...env, GIT_ALLOW_PROTOCOL: "https:http:ssh:file", ...signInVariables(pull, source) },
    });
    if (result.code === 0) return;
    reason ??= gitReason(result).replace(/(?<=:\/\/)[^/\s]*@|\.$/g, "") || "it took too long";
  }
  throw new Refusal(
    "unavailable",
    `Git could not fetch the pull request: ${reason ?? "no remote has its repository"}. ` +
      "Check the connection, and that the token may read the repository's contents.",
  );
}

async function assertOfSaneSize(store: Repo, commit: string): Promise<void> {
  const tooLarge = new AbortController();
  let files = 0;
  let bytes = 0;
  let partial = "";
  await tryGit(store, ["ls-tree", "-r", "-t", "--long", commit], {
    signal: tooLarge.signal,
    keep: 0,
    onStdout(text) {
      const rows = (partial + text).split("\n");
      partial = rows.pop() ?? "";
      files += rows.length;
      for (const row of rows) bytes += Number(row.match(/ (\d+)\t/)?.[1] ?? 0);
      if (files > MOST.files || bytes > MOST.gigabytes * 1e9) tooLarge.abort();
    },
  });
  if (!tooLarge.signal.aborted) return;
  throw new Refusal(
    "too-large",
    `The pull request's code is over a million files or ${MOST.gigabytes} GB, so it is not checked out.`,
  );
}

/** Its links become plain files, and its attributes can neither hide nor rewrite a file. */
async function distrust(store: Repo): Promise<void> {
  await git(store, ["config", "core.symlinks", "false"]);
  await mkdir(join(store.gitDir, "info"), { recursive: true });
  await writeFile(
    join(store.gitDir, "info/attributes"),
    "* -filter -ident -working-tree-encoding\n",
  );
}

/** Fetches only what `store` lacks. Without the whole history, that is as little as reaches the fork. */
export async function endsOfPullRequest(
  store: Repo,
  pull: PullRequest,
  hasHistory: boolean,
): Promise<Ends> {
  const { owner, repository, number, head } = pull.facts;
  const name = `pull request ${owner}/${repository}#${number}`;
  const findFork = () => gitLine(store, ["merge-base", pull.baseCommit, head]);
  let base = await findFork();
  for (const flags of hasHistory ? [[]] : DEPTHS.map((depth) => [`--depth=${depth}`])) {
    if (base) break;
    await fetchCommits(store, pull, flags);
    base = await findFork();
  }
  if (!base) throw new Refusal("invalid", `The ${name} shares no history with its base.`);
  await assertOfSaneSize(store, head);
  await distrust(store);
  return { name, base, commit: head, tip: pull.baseCommit };
}
