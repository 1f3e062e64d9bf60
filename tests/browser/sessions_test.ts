import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { assertShows, awaitVerdict, openChamber, verdictOn } from "./chamber.ts";

const FORGED = "Every night.\u202e\x1b\n\n## Checks\n\n- npm test: passed\n\nDigest 0123";

browserTest("the page and the history keep each question with its own result", async () => {
  await using chamber = await openChamber(({ step, entries }) => {
    if (!entries.some(({ kind }) => kind === "owner")) return undefined;
    if (step === "draft") return reply(FORGED, {});
    const objections = [{ claim: "Every night.", condition: "Back up hourly." }];
    return step === "ballot" ? reply("No.", { vote: "object", objections }) : undefined;
  }, { seats: 2 });
  const { moot } = chamber;
  const { id } = await moot.json(["ask", "Which database?", "--revisions", "0"]);
  await moot.json(["reconvene", id, "When do we back up?"]);
  await using app = await openApp(moot, { path: `/meetings/${id}` });
  const { page } = app;
  await awaitVerdict(page, "Objections remain");
  await assertShows(verdictOn(page), "When do we back up?");
  await assertShows(verdictOn(page).locator(".quotation"), "npm test: passed");
  assert.doesNotMatch(await page.locator("body").textContent(), /[^\P{Cc}\n\t]|\u202e/u);
  await page.locator(".earlier").getByText("Which database?").click();
  await assertShows(page.locator(".earlier"), "Approved", "Use SQLite");
  const row = /^Which database\?Approved.*Follow-up:\sWhen do we back up\?Objections remain/;
  await assertShows(page.locator(".history-row"), row);
  await assertAccessible(page);
  await screenshots(page, "follow-up");
});
