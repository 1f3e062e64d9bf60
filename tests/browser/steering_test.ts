import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable, argument } from "../support/fake_provider/mod.ts";
import { assertShows, awaitVerdict, button, holding, openChamber, verdictOn } from "./chamber.ts";

browserTest("the owner speaks, pauses, adjusts and resumes", async () => {
  const turn = holding(argument, ({ step }) => step === "floor");
  await using chamber = await openChamber(turn.script);
  const { path } = await chamber.convene();
  await using app = await openApp(chamber.moot, { path, expected: [/status of 400/] });
  const { page } = app;
  await turn.reached;

  await page.getByLabel("Speak to the meeting").fill("The budget is ten dollars a month.");
  await button(page, "Speak").click();
  await page.getByText("Enters after this turn").waitFor();
  await button(page, "Pause").click();
  await button(page, "Pausing…").waitFor();
  turn.release();
  await assertShows(page.locator(".dock"), "Paused");
  await assertShows(page.locator("#e5"), "Owner", "ten dollars a month");
  assert.equal(chamber.provider.requests.length, 4);
  await screenshots(page, "paused", { fullPage: false });

  await button(page, "Adjust and resume").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Note").fill("Assume a single server.");
  await dialog.getByLabel("Cycles").selectOption("3");
  await dialog.getByText("Limits", { exact: true }).click();
  await dialog.getByLabel("Turn time").fill("2");
  await button(dialog, "Resume").click();
  await assertShows(dialog.getByRole("alert"), "The turn time must be");
  await assertAccessible(page);
  await screenshots(page, "adjust", { fullPage: false });
  await dialog.getByLabel("Turn time").fill("1200");
  await button(dialog, "Resume").click();

  await awaitVerdict(page, "Approved");
  await assertShows(page.locator(".record-note"), /^Adjusted: cycles 2 → 3\.$/);
  assert.match(chamber.provider.requests[4].text, /ten dollars a month[^]*Assume a single server/);
});

browserTest("a stopped meeting resumes, and a limit is raised", async () => {
  const opening = holding(agreeable, ({ seat }) => seat === "B");
  await using chamber = await openChamber(opening.script);
  await using app = await openApp(chamber.moot, await chamber.convene({ callLimit: 5 }));
  const { page } = app;
  await page.getByText("Written", { exact: true }).nth(1).waitFor();
  await screenshots(page, "openings", { fullPage: false });
  await button(page, "Stop").click();
  await assertShows(page.locator(".dock"), "Stopped");
  await button(page, "Resume").click();

  await assertShows(page.locator(".dock"), "Limit reached", "Resume with a higher “Call limit”.");
  await screenshots(page, "limited", { fullPage: false });
  await button(page, "Raise the limits").click();
  await page.getByLabel("Call limit").fill("");
  await button(page.getByRole("dialog"), "Resume").click();
  await awaitVerdict(page, "Approved");
});

browserTest("more cycles reopen the floor, and reconvening keeps the earlier verdict", async () => {
  const script = (request) => {
    const text = argument(request);
    // Abstaining leaves the floor's objection open.
    const early = request.step === "ballot" && request.seat === "B" && request.candidate === 1 &&
      !request.text.includes("tenfold");
    if (early) {
      return text.replace('"object"', '"abstain"').replace(
        /"objections": \[[^]*\]/,
        '"objections": []',
      );
    }
    return request.text.includes("tenfold")
      ? agreeable(request).replace("Use SQLite", "Move to Postgres")
      : text;
  };
  await using chamber = await openChamber(script);
  await using app = await openApp(chamber.moot, await chamber.convene({ cycles: 1 }));
  const { page } = app;
  await awaitVerdict(page, "Objections remain (unsettled)");
  await button(page, "More cycles").click();
  await button(page.getByRole("dialog"), "Resume").click();
  await awaitVerdict(page, "Approved");
  await page.getByRole("heading", { name: "Cycle 2" }).waitFor();

  await button(page, "Reconvene").click();
  await page.getByLabel("New instruction").fill("Traffic has grown tenfold. Does that still hold?");
  await screenshots(page, "reconvene", { fullPage: false });
  await button(page.getByRole("dialog"), "Reconvene").click();
  await assertShows(verdictOn(page), "Verdict of session 2", "Move to Postgres");
  await assertShows(verdictOn(page), "“Traffic has grown tenfold. Does that still hold?”");

  await page.locator(".earlier").getByText("Session 1").click();
  await assertShows(page.locator(".earlier"), "Approved", "Use SQLite", "2 of 2 approved");
  await assertAccessible(page);
  await screenshots(page, "sessions");
});
