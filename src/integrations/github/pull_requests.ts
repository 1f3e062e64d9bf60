// From what the owner typed to a pull request on GitHub.
import * as z from "zod";
import { quoted } from "../../lib/text.ts";
import { advice, flag, Refusal } from "../../rules/core/refusal.ts";
import type { PullRequestFacts } from "../../rules/core/workspace.ts";
import type { PullRequest, Remote } from "../../workspace/targets/pull_request.ts";
import { type GitHub, gitHubRefusal, PUBLIC_GITHUB } from "./client.ts";

type Named = Pick<PullRequestFacts, "owner" | "repository"> & { host: string };

/** In a fork's clone, pull requests belong to the repository that it was forked from. */
const PREFERRED_REMOTES = ["upstream", "github", "origin"];
const PULL_ADDRESS =
  /^(?:https?:\/\/)?(?:www\.)?([^/@\s]+)\/([\w-]+)\/([\w.-]+)\/pull\/([1-9]\d{0,8})(?:[/?#].*)?$/i;

const Side = z.object({ sha: z.string().regex(/^[\da-f]{40,64}$/), ref: z.string() });
const PullReply = z.object({
  html_url: z.url({ protocol: /^https?$/ }),
  title: z.string(),
  body: z.string().nullish(),
  head: Side,
  base: Side.extend({ repo: z.object({ clone_url: z.string().optional() }).optional() }),
});

function repositoryAt(address: string): Named | null {
  const url = URL.parse(address.replace(/^(?:[^/@]+@)?([^/:]+):(?!\/\/)/, "ssh://$1/"));
  const path = url?.pathname ?? address;
  const [, owner, repository] = path.match(/\/([\w-]+)\/([\w.-]+?)(?:\.git)?\/*$/) ?? [];
  return owner ? { host: url?.hostname ?? "", owner, repository } : null;
}

function fromRemotes({ site }: GitHub, remotes: Remote[]): Named {
  const rank = ({ name }: Remote) => [...PREFERRED_REMOTES, name].indexOf(name);
  const named = remotes.toSorted((a, b) => rank(a) - rank(b))
    .flatMap(({ url }) => repositoryAt(url) ?? []);
  // An ssh alias, or a server with a second name, does not spell the host.
  const found = named.find(({ host }) => host === site.hostname) ??
    named.find(({ host }) =>
      site.host !== PUBLIC_GITHUB || /^(ssh\.)?github([-_.]com)?([-_]\w+)?$/.test(host)
    );
  if (found) return found;
  throw new Refusal(
    "invalid",
    advice`This folder has no remote on ${site.host}. Give ${
      flag("pr")
    } the pull request's address.`,
  );
}

const elsewhere = (host: string, { site }: GitHub): Refusal =>
  new Refusal(
    "invalid",
    `That pull request is on ${host}, and Moot asks ${site.host}. ` +
      "Set GITHUB_API_URL to that server's API, and run `moot server restart`.",
  );

/** `typed` is a number, with or without #, or an address. */
export async function findPullRequest(
  github: GitHub,
  typed: string,
  remotes: Remote[],
): Promise<PullRequest> {
  const address = typed.trim().match(PULL_ADDRESS);
  const number = Number(address?.[4] ?? typed.trim().match(/^#?([1-9]\d{0,8})$/)?.[1]);
  if (!number) {
    throw new Refusal(
      "invalid",
      advice`${flag("pr")} takes a pull request's number or address, not ${quoted(typed)}.`,
    );
  }
  const { host, owner, repository } = address
    ? { host: address[1].toLowerCase(), owner: address[2], repository: address[3] }
    : fromRemotes(github, remotes);
  const isForeign = !!address && host !== github.site.host;
  if (isForeign && github.site.host === PUBLIC_GITHUB) throw elsewhere(host, github);
  const name = `${owner}/${repository}#${number}`;
  const { data } = await github.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
    owner,
    repo: repository,
    pull_number: number,
  }).catch((error) => {
    throw gitHubRefusal(github, `read ${name}`, error);
  });
  const reply = PullReply.safeParse(data).data;
  if (!reply) {
    throw new Refusal(
      "unavailable",
      `The answer for ${name} is no pull request. Check GITHUB_API_URL.`,
    );
  }
  const { html_url: url, title, body, head, base } = reply;
  if (isForeign && new URL(url).host !== host) throw elsewhere(host, github);
  const own = base.repo?.clone_url;
  const isSame = (other: Named | null) =>
    `${other?.owner}/${other?.repository}`.toLowerCase() === `${owner}/${repository}`.toLowerCase();
  return {
    facts: {
      owner,
      repository,
      number,
      url,
      head: head.sha,
      branch: head.ref,
      base: base.ref,
    },
    words: `Pull request: ${title}\n\n${body ?? ""}`.trim(),
    baseCommit: base.sha,
    signIn: github.token ? { origin: github.site.origin, token: github.token } : undefined,
    sources: [
      ...own && URL.parse(own)?.origin === github.site.origin ? [own] : [],
      ...remotes.map(({ url }) => url).filter((url) => isSame(repositoryAt(url))),
    ],
  };
}
