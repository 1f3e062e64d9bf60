import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { button, firstPageSize, openChamber, SIZE_LIMIT } from "./chamber.ts";

browserTest("the first page stays small", async () => {
  await using chamber = await openChamber(agreeable);
  await using app = await openApp(chamber.moot);
  const size = await firstPageSize(app.page);
  assert.ok(size < SIZE_LIMIT, `It is ${size} bytes gzipped`);
});

Deno.test("every script is served under the page's policy, and none carries schemas", async () => {
  await using moot = await scratchMoot();
  await moot.start();
  const policy = (await moot.fetch("/", { method: "HEAD" })).headers.get("content-security-policy");
  assert.match(policy, /script-src 'self'/);
  const names = new Set(["app.js"]);
  for (const name of names) {
    const response = await moot.fetch(`/${name}`);
    const script = await response.text();
    assert.match(response.headers.get("content-type"), /^text\/javascript/, name);
    assert.equal(response.headers.get("content-security-policy"), policy, name);
    assert.ok(!script.includes("ZodError"), `${name} takes a value from a module that imports zod`);
    for (const [, imported] of script.matchAll(/"\.\/([\w-]+\.js)"/g)) names.add(imported);
  }
  assert.ok([...names].some((name) => name.startsWith("settings_page-")));
  const outdated = await moot.fetch("/settings_page-AAAAAAAA.js", { method: "HEAD" });
  assert.equal(outdated.status, 404);
});

browserTest("a page whose code cannot be fetched says so, and opens after a reload", async () => {
  await using moot = await scratchMoot();
  await using app = await openApp(moot, { expected: [/Failed to load resource/] });
  const { page } = app;
  const heading = (name) => page.getByRole("heading", { name, level: 1 });
  await heading("Let several models").waitFor();
  await page.route("**/settings_page-*.js", (route) => route.abort(), { times: 1 });
  await page.getByRole("link", { name: "Settings" }).click();
  await heading("This page could not be loaded").waitFor();
  await assertAccessible(page);
  await screenshots(page, "not-loaded");
  await button(page, "Reload").click();
  await heading("Settings").waitFor();
  await page.getByRole("link", { name: "Archive" }).click();
  await heading("Archive").waitFor();
  assert.equal(await page.locator("main > *").count(), 1);
});
