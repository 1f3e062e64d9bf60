// Every request to GitHub goes through here, so that its token can reach no other host.
import type { Octokit } from "@octokit/core";
import which from "which";
import { minimalEnvironment, variables } from "../../host/environment.ts";
import { runProcess } from "../../host/process.ts";
import { clientFor } from "../../host/proxy.ts";
import { messageOf } from "../../lib/errors.ts";
import { quoted } from "../../lib/text.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { addOwnSecret } from "../../security/secrets/own_secrets.ts";

export const PUBLIC_GITHUB = "github.com";
const REQUEST_MS = 30_000;
const MOST_REDIRECTS = 3;
const GH_VARIABLES = [
  ...["GH_CONFIG_DIR", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"],
  ...["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"],
];

export interface GitHub {
  /** It throws Octokit's errors: see `gitHubRefusal`. */
  request: Octokit["request"];
  /** Where its pages and repositories are, such as `https://github.com`. */
  site: URL;
  /** Null where there is none, which does for reading a public repository. */
  token: string | null;
}

function apiAddress(): URL {
  const url = URL.parse(Deno.env.get("GITHUB_API_URL")?.trim() || `https://api.${PUBLIC_GITHUB}`);
  const isLocal = url?.protocol === "http:" &&
    /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  if (url && (url.protocol === "https:" || isLocal) && !url.username && !url.password) return url;
  throw new Refusal(
    "invalid",
    "GITHUB_API_URL must be an https address with no sign-in, such as https://HOST/api/v3.",
  );
}

/** Enterprise Server has its API under /api/v3, and the others on a host of its own. */
function siteOf({ protocol, host, pathname }: URL): URL {
  return new URL(`${protocol}//${pathname === "/" ? host.replace(/^api\./, "") : host}`);
}

async function findToken(site: URL): Promise<string | null> {
  const given = Deno.env.get("GH_TOKEN")?.trim() || Deno.env.get("GITHUB_TOKEN")?.trim();
  if (given) return given;
  if (!await which("gh", { nothrow: true })) return null;
  const { code, stdout } = await runProcess({
    command: "gh",
    args: ["auth", "token", `--hostname=${site.host}`],
    env: { ...minimalEnvironment(), ...variables(GH_VARIABLES) },
    signal: AbortSignal.timeout(REQUEST_MS),
  });
  return code === 0 && stdout.trim() || null;
}

/** A renamed repository redirects, and a page names the next: neither may lead off the API's host. */
async function fetchWithin(api: URL, address: string, init: RequestInit): Promise<Response> {
  let url = new URL(address);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    if (url.origin !== api.origin) throw new Error(`it led to another host, ${url.host}`);
    const request = {
      ...init,
      redirect: "manual" as const,
      signal: init.signal ?? AbortSignal.timeout(REQUEST_MS),
      client: await clientFor(url),
    };
    const response = await fetch(url, request);
    const location = response.headers.get("location");
    if (!location || response.status < 300 || response.status >= 400) return response;
    await response.body?.cancel();
    url = new URL(location, url);
  }
  throw new Error("it redirected too often");
}

/** Reads this process's variables. It sends nothing yet. */
export async function openGitHub(): Promise<GitHub> {
  const api = apiAddress();
  const site = siteOf(api);
  const token = await findToken(site);
  if (token && /[^!-~]/.test(token)) {
    throw new Refusal("invalid", "The GitHub token holds a character that no token has.");
  }
  if (token) addOwnSecret(token, "GitHub token");
  const { Octokit } = await import("@octokit/core");
  const { request } = new Octokit({
    auth: token ?? undefined,
    baseUrl: api.href.replace(/\/+$/, ""),
    userAgent: "moot",
    request: { fetch: (url: string, init: RequestInit) => fetchWithin(api, url, init) },
  });
  return { request, site, token };
}

/** A failed request in the owner's terms. `task` completes "Moot could not". */
export function gitHubRefusal({ token, site }: GitHub, task: string, error: unknown): Refusal {
  const { response } = error as { response?: { status: number; headers: Record<string, string> } };
  const said = token ? messageOf(error).replaceAll(token, "[token]") : messageOf(error);
  const failed = (why: string) => `Moot could not ${task}: ${why}`;
  const signIn = "Run `gh auth login`, or set GH_TOKEN and run `moot server restart`.";
  if (!response) {
    return new Refusal("unavailable", failed(`${site.host} gave no answer (${said}).`));
  }
  const { status, headers } = response;
  if (status === 429 || headers["retry-after"] || headers["x-ratelimit-remaining"] === "0") {
    const how = token ? "Try again later." : `A token raises it. ${signIn}`;
    return new Refusal("too-many", failed(`GitHub's rate limit is used up. ${how}`));
  }
  if (status === 401) {
    return new Refusal("forbidden", failed(`GitHub refused the token. ${signIn}`));
  }
  if (status === 404) {
    const why = token ? "or the token may not see it." : `or it is private. ${signIn}`;
    return new Refusal("not-found", failed(`it does not exist, ${why}`));
  }
  const code = status === 403 ? "forbidden" : "unavailable";
  return new Refusal(code, failed(`GitHub answered ${status}, ${quoted(said.slice(0, 300))}.`));
}
