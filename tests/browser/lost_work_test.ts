import assert from "node:assert/strict";
import { browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable } from "../support/fake_provider/mod.ts";
import { until } from "../support/moot.ts";
import { assertShows, button, holding, openChamber } from "./chamber.ts";

const file = (name) => ({ name, mimeType: "text/plain", buffer: Buffer.from(`Text of ${name}`) });
const field = (page, name) => page.getByLabel(name, { exact: true });
const row = (page, name) => page.getByRole("listitem").filter({ hasText: name });
const link = (page, name) => page.getByRole("link", { name, exact: true });

async function secondTab(page, path) {
  const tab = await page.context().newPage();
  await tab.goto(path);
  return tab;
}

browserTest("a draft and its files outlive another page, a reload and a second tab", async () => {
  await using chamber = await openChamber(agreeable);
  await using app = await openApp(chamber.moot, { expected: [/status of 404/] });
  const { page } = app;
  let held = Promise.withResolvers();
  await page.route("**/api/documents?*", (route) => held.promise.then(() => route.continue()));
  await field(page, "Brief").fill("The first question");
  await page.getByLabel("Attach files").setInputFiles(["a.txt", "b.txt", "c.txt"].map(file));
  await link(page, "Connections").click();
  await button(page, "Add a connection").waitFor();
  held.resolve();
  await link(page, "New meeting").click();
  for (const name of ["a.txt", "b.txt", "c.txt"]) await assertShows(row(page, name), "characters");

  held = Promise.withResolvers();
  await page.getByLabel("Attach files").setInputFiles(file("late.txt"));
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  assert.deepEqual(asked, ["beforeunload"]);
  await assertShows(row(page, "late.txt"), "reloaded before");
  await button(page, "Remove late.txt").click();

  const idle = await secondTab(page, "/");
  await assertShows(row(idle, "a.txt"), "characters");
  const other = await secondTab(page, "/");
  await field(other, "Brief").fill("The second question");
  await button(other, "Remove a.txt").click();
  await page.reload();
  assert.equal(await field(page, "Brief").inputValue(), "The first question");
  await button(page, "Start the meeting").click();
  await page.waitForURL(/\/meetings\//);
  const { text } = await until(() => chamber.provider.requests[0], "the first call");
  for (const name of ["a.txt", "b.txt", "c.txt"]) assert.ok(text.includes(`Text of ${name}`), name);

  await other.reload();
  assert.equal(await field(other, "Brief").inputValue(), "The second question");
  await assertShows(row(other, "b.txt"), "already used");
  await field(other, "Member C").waitFor();
  await screenshots(other, "used-attachment");
  for (const name of ["b.txt", "c.txt"]) await button(other, `Remove ${name}`).click();
  await button(other, "Start the meeting").click();
  await other.waitForURL(/\/meetings\//);
  await until(async () => await field(idle, "Brief").inputValue() === "", "the idle tab to clear");
});

browserTest(
  "Stop works from the seventh window, and words to a meeting outlive a reload",
  async () => {
    const turn = holding(agreeable, ({ step }) => step === "opening");
    await using chamber = await openChamber(turn.script);
    const { id, path } = await chamber.convene();
    await using app = await openApp(chamber.moot, { path });
    const { page } = app;
    await field(page, "Speak to the meeting").fill("Mind the backups.");
    await page.reload();
    assert.equal(await field(page, "Speak to the meeting").inputValue(), "Mind the backups.");

    const windows = [];
    while (windows.length < 6) {
      const window = await secondTab(page, path);
      assert.equal(await field(window, "Speak to the meeting").inputValue(), "Mind the backups.");
      windows.push(window);
    }
    for (const each of [page, ...windows]) assert.ok(!await each.evaluate(() => document.hidden));
    await button(windows.at(-1), "Stop").click();
    await until(async () => (await chamber.result(id)).status === "cancelled", "the stop");
    for (const window of windows) {
      await button(window, "Resume").waitFor();
      await window.close();
    }

    await button(page, "Adjust and resume").click();
    await field(page, "Note").fill("And the restore.");
    await page.reload();
    await button(page, "Adjust and resume").click();
    assert.equal(await field(page, "Note").inputValue(), "And the restore.");
    await page.keyboard.press("Escape");

    await link(page, "Connections").click();
    await button(page, "New council").click();
    await field(page, "Name").fill("Half a na");
    await page.keyboard.press("Escape");
    await button(page.getByRole("dialog", { name: "Discard what you typed?" }), "Cancel").click();
    assert.equal(await field(page, "Name").inputValue(), "Half a na");
  },
);
