import assert from "node:assert/strict";
import { join } from "node:path";
import { openGitHub } from "../../src/integrations/github/client.ts";
import { findPullRequest } from "../../src/integrations/github/pull_requests.ts";
import { useEnvironment } from "../support/environment.ts";
import { GITHUB_TOKEN, startGitHub } from "../support/github.ts";
import { systemPath } from "../support/moot.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";

const ORIGIN = [{ name: "origin", url: "git@github.com:acme/shop.git" }];

function githubTest(name, fn) {
  Deno.test(name, async () => {
    await using scratch = await scratchFolder();
    await using github = startGitHub(join(scratch.path, "github"));
    const repo = makeRepo(join(scratch.path, "shop"));
    const pull = github.openPull(repo, { branch: "main", title: "Add tax", body: null });
    async function find(typed, { env, remotes = ORIGIN } = {}) {
      using _ = useEnvironment({ HOME: scratch.path, PATH: systemPath(), ...github.env, ...env });
      return await findPullRequest(await openGitHub(), typed, remotes);
    }
    await fn({ github, pull, find, folder: scratch.path });
  });
}

githubTest("a pull request is found by its number or its address", async ({ pull, find }) => {
  for (const typed of ["7", " #7", pull.html_url, `${pull.html_url}/files?w=1#diff`]) {
    const { facts, words } = await find(typed);
    assert.deepEqual(
      [facts.owner, facts.repository, facts.number, facts.head, words],
      ["acme", "shop", 7, pull.head.sha, "Pull request: Add tax"],
    );
  }
  const fork = [
    { name: "origin", url: "https://github.com/me/shop" },
    { name: "upstream", url: "ssh://git@github.com:22/acme/shop.git/" },
  ];
  assert.deepEqual((await find("7", { remotes: fork })).sources, [
    pull.base.repo.clone_url,
    fork[1].url,
  ]);
});

githubTest("what names no pull request is refused with its cause", async ({ find }) => {
  for (const typed of ["0", "-7", "seven", "https://github.com/acme/shop/issues/7"]) {
    await assert.rejects(find(typed), /--pr takes a pull request's number or address/);
  }
  await assert.rejects(find("8"), /could not read acme\/shop#8: it does not exist/);
  await assert.rejects(find("7", { remotes: [] }), /no remote on/);
  await assert.rejects(find("https://git.example.invalid/acme/shop/pull/7"), /is on git\.example/);
  await assert.rejects(find("7", { env: { GH_TOKEN: "" } }), /private\. Run `gh auth login`/);
  await assert.rejects(find("7", { env: { GH_TOKEN: "expired" } }), /refused the token/);
  await assert.rejects(find("7", { env: { GITHUB_API_URL: "ftp://127.0.0.1" } }), /https address/);
});

githubTest("the token comes from either variable, or from gh", async ({ github, find, folder }) => {
  await find("7", { env: { GH_TOKEN: "", GITHUB_TOKEN } });
  const asked = `auth token --hostname=${new URL(github.url).host}`;
  const script = `#!/bin/sh\n[ "$*" = "${asked}" ] && echo ${GITHUB_TOKEN}\n`;
  await Deno.writeTextFile(join(folder, "gh"), script, { mode: 0o755 });
  await find("7", { env: { GH_TOKEN: "", PATH: `${folder}:${systemPath()}` } });
  assert.equal(github.requests.length, 2);
});

githubTest(
  "a redirect is followed on the same host only",
  async ({ github, pull, find, folder }) => {
    await using other = startGitHub(folder);
    const movedTo = (url) => ({ params }) =>
      params.repo === "store"
        ? pull
        : Response.redirect(`${url}/api/v3/repos/acme/store/pulls/7`, 301);
    github.on("pulls/get", movedTo(github.url));
    assert.equal((await find("7")).facts.head, pull.head.sha);
    github.on("pulls/get", movedTo(other.url));
    await assert.rejects(find("7"), /led to another host/);
    assert.deepEqual(other.requests, []);
  },
);

Deno.test("the stand-in fails a test whose request breaks GitHub's description", async () => {
  const github = startGitHub("");
  github.on("pulls/create-review", () => ({}));
  const response = await fetch(`${github.env.GITHUB_API_URL}/repos/a/b/pulls/7/reviews`, {
    method: "POST",
    body: JSON.stringify({ event: "PRAISE", comments: [], colour: "red" }),
  });
  assert.equal((await response.json()).message, "Validation Failed");
  await assert.rejects(github[Symbol.asyncDispose](), /body\/event must be[^]*no field colour/);
});
