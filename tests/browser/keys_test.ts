import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { inProcessMoot } from "../support/moot.ts";

browserTest("a key is made, shown once and removed in Settings", async () => {
  await using moot = await inProcessMoot();
  await using app = await openApp(moot, { path: "/settings" });
  const { page } = app;
  await page.getByRole("button", { name: "Add a key" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("Editor");
  await page.keyboard.press("Enter");
  const key = await page.getByText(/^moot_/).textContent();
  const opens = async () => {
    const response = await moot.fetch("/v1/models", {
      headers: { authorization: `Bearer ${key}` },
    });
    return "data" in await response.json();
  };
  assert.ok(await opens());
  const remove = page.getByRole("button", { name: "Remove Editor" });
  await remove.waitFor();
  await assertAccessible(page);
  await screenshots(page, "keys");
  await page.reload();
  await remove.click();
  assert.equal(await page.getByText(key).count(), 0);
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await remove.waitFor({ state: "detached" });
  assert.ok(!await opens());
});
