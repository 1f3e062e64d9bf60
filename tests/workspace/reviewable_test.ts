import assert from "node:assert/strict";
import { join } from "node:path";
import { reviewableIn } from "../../src/workspace/reviewable.ts";
import { makeRepo, scratchFolder, writeFiles } from "../support/repo.ts";
import { reviewing } from "./reviewing.ts";

Deno.test("a branch's commits are offered first, then uncommitted work, then the last commit", async () => {
  await using folder = await scratchFolder();
  const bases = async (name) =>
    (await reviewableIn(join(folder.path, name), join(folder.path, "data"))).map(({ base }) =>
      base
    );
  writeFiles(folder.path, { "plain/notes.txt": "No repository" });
  assert.deepEqual(await bases("plain"), []);
  const repo = makeRepo(join(folder.path, "shop"));
  assert.deepEqual(await bases("shop"), []);
  repo.commit({ "a.txt": "1" });
  assert.deepEqual(await bases("shop"), ["HEAD~1"]);
  repo.git("branch", "--move", "trunk");
  repo.git("clone", "--quiet", ".", "../clone");
  repo.git("branch", "--move", "master");
  repo.git("switch", "--quiet", "--create", "next");
  repo.write({ "a.txt": "2" });
  assert.deepEqual(await bases("shop"), [null, "HEAD~1"]);
  repo.commit({});
  repo.write({ "a.txt": "3" });
  assert.deepEqual(await bases("shop"), ["master", null, "HEAD~1"]);
  const clone = makeRepo(join(folder.path, "clone"), {});
  clone.git("switch", "--quiet", "--create", "mine");
  clone.commit({ "b.txt": "1" });
  assert.deepEqual(await bases("clone"), ["trunk", "HEAD~1"]);
});

Deno.test("a review's estimate counts its change, and its title names the repository and branch", async () => {
  await using council = await reviewing();
  const { moot, repo } = council;
  const post = async (route, body) => await (await moot.fetch(`/api/${route}`, { body })).json();
  repo.git("switch", "--quiet", "--create", "discounts");
  repo.commit({ "src/prices.txt": "A line of prices\n".repeat(2000) });
  const request = { workspace: { path: repo.path, base: "main" }, settings: { floor: "auto" } };
  const { changed, estimate } = await post("estimate", request);
  assert.deepEqual(changed, ["src/cart.js", "src/prices.txt"]);
  const started = await post("meetings", request);
  assert.deepEqual(estimate, started.estimate);
  assert.equal(started.title, "Review of shop on discounts, since main");

  const { stderr } = await moot.run(["review", "src", "--playbook", "bugs"], { cwd: repo.path });
  assert.match(stderr, /^Bugs review of shop\/src on discounts$/m);
  assert.match((await moot.run(["list"])).stdout, /Review of shop on discounts/);
});
