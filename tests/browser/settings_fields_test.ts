import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable } from "../support/fake_provider/mod.ts";
import { awaitVerdict, button, openChamber } from "./chamber.ts";

browserTest("the forms show the research and turn time that will hold", async () => {
  await using chamber = await openChamber(agreeable);
  const { moot } = chamber;
  await moot.json(["councils", "save", "Deep", "--members", "Ash,Birch", "--deep-research"]);
  await using app = await openApp(moot);
  const { page } = app;
  const turnTime = (seconds) =>
    page.getByLabel("Turn time").and(page.getByPlaceholder(`${seconds}`)).waitFor();
  const choose = (name) => page.getByRole("radio", { name, exact: true }).check();
  const chosen = (name) => page.getByRole("radio", { name, exact: true, checked: true }).waitFor();
  async function shown() {
    const id = new URL(page.url()).pathname.split("/").at(-1);
    const { research, deepResearch } = await moot.json(["show", id]);
    return [research, deepResearch];
  }

  await page.getByLabel("Saved council").selectOption("Deep");
  await page.getByText("Procedure").click();
  await page.getByText("Limits", { exact: true }).click();
  await chosen("Deep research");
  await choose("Off");
  await turnTime(1200);
  await page.getByLabel("Brief", { exact: true }).fill("Which database?");
  await button(page, "Start the meeting").click();
  await awaitVerdict(page, "Approved");
  assert.deepEqual(await shown(), [false, false]);

  await button(page, "Reconvene").click();
  await page.getByLabel("New instruction").fill("Look it up.");
  await page.getByText("Procedure and limits").click();
  await choose("Deep research");
  await page.getByLabel("Effort").selectOption("high");
  await page.getByLabel("Effort").scrollIntoViewIfNeeded();
  await assertAccessible(page);
  await screenshots(page, "reconvene-settings", { fullPage: false });
  await button(page.getByRole("dialog"), "Reconvene").click();
  await page.getByRole("main").getByText(/^Adjusted: .*deep research false → true/).waitFor();
  await page.getByRole("main").getByText(/effort "default" → "high"/).waitFor();
  assert.deepEqual(await shown(), [true, true]);
});
