import assert from "node:assert/strict";
import { browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable } from "../support/fake_provider/mod.ts";
import { button, openChamber } from "./chamber.ts";

const COMPOSERS = [
  { path: "/", subject: "Brief", submit: "Start the meeting", route: "/api/estimate" },
  { path: "/jury", subject: "Question", submit: "Ask the jury", route: "/api/juries/preview" },
];

browserTest("each composer seats the default council, and none when none is chosen", async () => {
  await using chamber = await openChamber(agreeable);
  const { moot } = chamber;
  const members = [{ connection: "Cedar" }, { connection: "Birch" }];
  const body = { name: "Pair", members, settings: { timeLimit: 7 }, jury: { debate: false } };
  await (await moot.fetch("/api/councils", { body })).json();
  await (await moot.fetch("/api/councils/default", { method: "PUT", body: { council: "Pair" } }))
    .json();
  await using app = await openApp(moot);
  const { page } = app;
  const field = (name) => page.getByLabel(name, { exact: true });
  const chosen = (name) => field(name).locator("option:checked").textContent();

  for (const { path, subject, submit, route } of COMPOSERS) {
    await page.goto(path);
    assert.deepEqual([await chosen("Member A"), await chosen("Member B")], ["Cedar", "Birch"]);
    assert.equal(await chosen("Saved council"), "Pair");

    await field("Saved council").selectOption("No saved council");
    await field("Member C").waitFor();
    await page.reload();
    assert.equal(await chosen("Member A"), "Ash");
    assert.equal(await chosen("Saved council"), "No saved council");
    await screenshots(page, `no-council-${subject}`);

    await field(subject).fill("SQLite or Postgres?");
    const started = page.waitForRequest(/\/api\/(meetings|juries)$/);
    await button(page, submit).click();
    const sent = (await started).postDataJSON();
    const { council, seats, settings } = await (await moot.fetch(route, { body: sent })).json();
    assert.deepEqual([council, seats.length], [null, 3]);
    assert.notEqual(settings.timeLimit, 7);
    await page.waitForURL(/\/(meetings|juries)\//);
  }
});
