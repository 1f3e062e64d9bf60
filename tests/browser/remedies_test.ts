import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable } from "../support/fake_provider/mod.ts";
import { button, openChamber } from "./chamber.ts";

const COMMAND_LINE = /moot [a-z]|--[a-z]/;

browserTest("advice names the app's own controls, and its button opens the form", async () => {
  const script = (request) => request.seat === "B" ? { status: 401 } : agreeable(request);
  await using chamber = await openChamber(script);
  const { id, path } = await chamber.convene();
  await chamber.closed(id);
  await using app = await openApp(chamber.moot, { path, expected: [/status of 409/] });
  const { page } = app;
  const edit = page.getByRole("link", { name: "Edit the connection" });
  await page.locator("#verdict").getByText("save a working one.").first().waitFor();
  await edit.first().waitFor();
  assert.doesNotMatch(await page.locator("main").innerText(), COMMAND_LINE);
  await screenshots(page, "remedy-failed-turn");

  const body = { key: null };
  await (await chamber.moot.fetch("/api/connections/Birch", { method: "PATCH", body })).text();
  await button(page, "Adjust and resume").click();
  const dialog = page.getByRole("dialog");
  await button(dialog, "Resume").click();
  await dialog.getByText('There is no key for "Birch"').scrollIntoViewIfNeeded();
  assert.doesNotMatch(await dialog.innerText(), COMMAND_LINE);
  await assertAccessible(page);
  await screenshots(page, "remedy-refusal", { fullPage: false });

  await dialog.getByRole("link", { name: "Edit the connection" }).click();
  await dialog.getByRole("heading", { name: "Edit Birch" }).waitFor();
  await dialog.getByLabel("Key", { exact: true }).fill("test-key");
  await button(dialog, "Save").click();
  await dialog.waitFor({ state: "hidden" });
  assert.equal(new URL(page.url()).search, "");
  assert.doesNotMatch(await page.locator("main").innerText(), COMMAND_LINE);
});
