import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { until } from "../support/moot.ts";
import { shapedKeys } from "../support/planted.ts";
import { reporting, reviewing } from "../workspace/reviewing.ts";

browserTest("Inspect and the verdict say where secrets were withheld", async () => {
  const { github, stripe } = shapedKeys("browser");
  await using council = await reviewing(reporting([]));
  const { moot, repo } = council;
  repo.write({ "config.py": `token = "${github}"\n` });
  const { id } = await moot.json(["review", repo.path, "--brief", `Is ${stripe} in use?`]);
  await using app = await openApp(moot);
  const { page } = app;
  const place = page.getByText("config.py:1 (github key)");
  await page.locator("summary", { hasText: "Workspace" }).click();
  for (const name of ["Browse", "shop git", "Use this folder", "Inspect"]) {
    await page.getByRole("button", { name, exact: true }).click();
  }
  await place.waitFor();
  await screenshots(page, "secrets-inspect", { fullPage: false });

  await page.goto(new URL(`/meetings/${id}`, page.url()).href);
  await page.locator("summary", { hasText: "Secrets withheld" }).click();
  await place.waitFor();
  const text = await page.locator("body").innerText();
  assert.match(text, /The brief\s+The change to config\.py/);
  assert.deepEqual([github, stripe].filter((key) => text.includes(key)), []);
  await assertAccessible(page);
  await screenshots(page, "secrets-verdict", { fullPage: false });
});

browserTest("an attachment's secrets are sent only when the owner includes them", async () => {
  const { github, stripe } = shapedKeys("attached");
  await using council = await reviewing();
  await using app = await openApp(council.moot, { expected: [/status of 400/] });
  const { page } = app;
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.getByLabel("Brief").fill("Is this set up safely?");
  await page.getByLabel("Attach files")
    .setInputFiles([file(".env", `A=${github}`), file("notes.md", stripe)]);
  await page.getByRole("button", { name: "Include secrets of notes.md" }).waitFor();
  await screenshots(page, "secrets-attached", { fullPage: false });
  await page.getByRole("button", { name: "Include secrets of .env" }).click();
  await page.getByRole("button", { name: "Preview .env" }).waitFor();
  await page.getByRole("button", { name: "Start the meeting" }).click();
  const { text } = await until(() => council.provider.requests[0]);
  assert.deepEqual([github, stripe].filter((key) => text.includes(key)), [github]);
});
