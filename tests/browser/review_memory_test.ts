import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { MENDED, rates, remembering } from "../support/remembering.ts";

browserTest("a branch goes through review, dismissal, a fix and a second review", async () => {
  await using council = await remembering(50);
  const first = await council.again();
  await using app = await openApp(council.moot);
  const { page } = app;
  await page.goto(`/meetings/${first.id}`);
  await page.getByRole("button", { name: "Dismiss f2" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Reason").fill("A plugin reads it.");
  await dialog.getByRole("button", { name: "Dismiss", exact: true }).click();
  await page.locator("#f2").getByText("dismissed for later reviews").waitFor();
  await dialog.waitFor({ state: "detached" });

  council.commit({ "src/rates.js": rates(MENDED, 50) });
  await page.goto("/review");
  await page.getByRole("group", { name: "To be reviewed" }).waitFor();
  await page.getByRole("button", { name: "Start the review" }).click();
  await page.getByRole("heading", { name: "No findings", exact: true }).waitFor();
  await page.getByText(`Only what has changed since review ${first.id}`).waitFor();
  await page.locator("#f1").getByText("Every member rules that it is gone.").waitFor();
  await page.locator("#f2").getByText("A plugin reads it.").waitFor();
  const list = page.getByRole("region", { name: "Dismissed in this repository" });
  await list.waitFor();
  await assertAccessible(page);
  await screenshots(page, "second-review");

  await list.getByRole("button", { name: "Undo" }).click();
  await list.waitFor({ state: "detached" });
  const third = await council.again();
  assert.equal(third.exit, 2);
  await page.goto(`/meetings/${third.id}`);
  await page.locator("#f2").getByText("still open").waitFor();
  await screenshots(page, "open-finding");
});
