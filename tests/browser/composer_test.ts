import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, PHONE, screenshots } from "../support/browser.ts";
import { argument } from "../support/fake_provider/mod.ts";
import {
  assertFitsPhone,
  assertShows,
  awaitVerdict,
  button,
  openChamber,
  verdictOn,
} from "./chamber.ts";

const BRIEF = "Should we move the job queue to Postgres?\nWe run 40 jobs a minute.";

browserTest("the composer keeps a draft, prices it, and starts what it showed", async () => {
  await using chamber = await openChamber(argument);
  await using app = await openApp(chamber.moot, { expected: [/status of 400/] });
  const { page } = app;
  const field = (name) => page.getByLabel(name, { exact: true });
  const main = page.getByRole("main");
  await assertShows(
    main,
    /About 6 calls, 36 at most · \$[\d.]+ to \$/,
    /go to .*(127\.0\.0\.1|this machine)/,
  );
  await screenshots(page, "composer");

  await button(page, "Start the meeting").click();
  await assertShows(page.getByRole("alert"), "The brief is empty");

  await field("Brief").fill(BRIEF);
  await page.getByRole("alert").waitFor({ state: "detached" });
  await field("Perspective of member B").selectOption("Skeptic");
  await field("Perspective of member C").selectOption("In your own words…");
  await page.getByLabel("in your own words").pressSequentially("The one on call");
  await page.getByText("Procedure").click();
  await field("Drafter").selectOption("C");
  await button(page, "Remove member A").click();
  await page.getByRole("radio", { name: "Rounds" }).check();
  await field("Cycles").selectOption("3");
  await page.getByText("Limits", { exact: true }).click();
  await field("Time limit (minutes)").fill("5000");
  await assertShows(page.getByRole("alert"), "at most 1,440 minutes");
  await field("Time limit (minutes)").fill("");
  await field("Cost limit (dollars)").pressSequentially("2.05");
  await assertShows(main, "About 10 calls");
  await assertAccessible(page);
  await assertFitsPhone(page);
  await screenshots(page, "composer-unfolded");

  await page.reload();
  assert.equal(await field("Brief").inputValue(), BRIEF);
  await field("Brief").press("Control+Enter");
  await awaitVerdict(page, "Approved");
  await assertShows(
    page.getByRole("heading", { level: 1 }),
    /^Should we move the job queue to Postgres\?$/,
  );

  const id = new URL(page.url()).pathname.split("/").at(-1);
  const record = await (await chamber.moot.fetch(`/api/meetings/${id}/export?format=record`))
    .text();
  const { brief, seats, settings } = record.split("\n").map((line) =>
    JSON.parse(line || "{}").event
  ).find(Boolean);
  assert.equal(brief, BRIEF);
  assert.deepEqual(seats.map(({ name, perspective }) => [name, perspective]), [
    ["Birch", "Skeptic"],
    ["Cedar", "The one on call"],
  ]);
  const { drafter, floor, cycles, costLimit, timeLimit } = settings;
  assert.deepEqual({ drafter, floor, cycles, costLimit, timeLimit }, {
    drafter: "B",
    floor: "rounds",
    cycles: 3,
    costLimit: 2.05,
    timeLimit: 60,
  });

  await page.getByRole("link", { name: "New meeting" }).click();
  assert.equal(await field("Brief").inputValue(), "");
});

browserTest("one model takes two seats, on a phone and by keyboard", async () => {
  await using chamber = await openChamber(argument, { seats: 1 });
  await using app = await openApp(chamber.moot, { viewport: PHONE });
  const { page } = app;
  await page.getByText("Ash and Ash (2) are one model").waitFor();
  await screenshots(page, "one-model");
  await page.setViewportSize(PHONE);
  await page.getByLabel("Brief").fill("Tabs or spaces?");
  await page.keyboard.press("Control+Enter");
  await awaitVerdict(page, "Approved");
  await assertShows(verdictOn(page), "not that of independent models");

  await button(page, "Appearance").press("Enter");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await page.reload();
  await page.locator("html[data-theme=dark]").waitFor();

  await button(page, "Reconvene").press("Enter");
  await page.keyboard.type("And in YAML?");
  await page.keyboard.press("Escape");
  await page.locator("button:focus", { hasText: "Reconvene" }).press("Enter");
  assert.equal(await page.getByLabel("New instruction").inputValue(), "And in YAML?");
  await page.keyboard.press("Escape");

  await button(page, "Menu").press("Enter");
  await assertAccessible(page);
  await page.getByRole("link", { name: "New meeting" }).press("Enter");
  await page.getByLabel("Brief").waitFor();
});
