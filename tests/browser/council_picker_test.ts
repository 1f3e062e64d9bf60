import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable } from "../support/fake_provider/mod.ts";
import { answer } from "../support/history.ts";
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

browserTest(
  "a council and a weight that lost their connection show it, and are edited",
  async () => {
    await using chamber = await openChamber(agreeable, { seats: 4 });
    const call = (route, body, method = body ? "POST" : "GET") =>
      answer(chamber.moot.fetch(`/api${route}`, { body, method }));
    const members = [{ connection: "Cedar" }, { connection: "Elm" }];
    const settings = { timeLimit: 7, callLimit: 40 };
    await call("/councils", { name: "Pair", members, settings, jury: { judge: "Elm" } });
    await call("/weights", { rule: "Elm | security | 2" });
    await call("/connections/Elm", undefined, "DELETE");
    await using app = await openApp(chamber.moot, { path: "/jury" });
    const { page } = app;
    const dialog = page.getByRole("dialog");
    const field = (name) => page.getByLabel(name, { exact: true });
    const chosen = (name) => field(name).locator("option:checked").textContent();

    await field("Member C").waitFor();
    await field("Saved council").selectOption("Pair");
    await page.getByText('"Elm" was removed').waitFor();
    assert.deepEqual([await chosen("Member A"), await chosen("Member B")], [
      "Cedar",
      "A removed connection",
    ]);
    assert.equal(await field("Member C").count(), 0);
    await page.getByText("No connection").waitFor();
    await screenshots(page, "jury-removed-member");

    await button(page, "Edit the rule for elm-1 on security").click();
    await field("Juror").selectOption("Birch");
    await field("Weight").fill("2.5");
    await button(dialog, "Save").click();
    await page.getByText("No connection").waitFor({ state: "detached" });
    const { rules } = await call("/weights");
    assert.deepEqual(rules.map(({ model, multiplier }) => [model, multiplier]), [["birch-1", 2.5]]);

    await page.getByRole("link", { name: "Connections" }).click();
    await button(page, "Run the check-up").click();
    await page.getByText("It seats Elm, now removed").waitFor();
    await button(page, "Edit Pair").click();
    await field("Member B").selectOption("Birch");
    await field("Judge").selectOption("The first juror");
    await dialog.getByText("Limits", { exact: true }).click();
    await dialog.getByLabel("Call limit").fill("");
    await assertAccessible(page);
    await screenshots(page, "edit-council", { fullPage: false });
    await button(dialog, "Save").click();
    await page.getByText("It seats Elm, now removed").waitFor({ state: "detached" });
    const edited = await call("/councils/Pair");
    assert.deepEqual([edited.names, edited.settings, edited.jury], [["Cedar", "Birch"], {
      timeLimit: 7,
    }, undefined]);
  },
);
