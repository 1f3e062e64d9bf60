import assert from "node:assert/strict";
import { openCourt } from "../e2e/jury/support.ts";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { hold } from "../support/history.ts";
import { assertFitsPhone, assertShows, button, verdictOn } from "./chamber.ts";

const BILLING = "Postgres or Mongo for a new billing service?";

async function inspect(page, name) {
  await assertAccessible(page);
  await assertFitsPhone(page);
  await screenshots(page, name);
}

browserTest("a track record, a like verdict, a meeting's outcome and the charts", async () => {
  await using court = await openCourt();
  const { moot, api } = court;
  const price = { input: 3, cachedInput: 0.3, cacheWrite: 3.75, output: 15 };
  for (const name of ["Ada", "Bo"]) {
    await (await moot.fetch(`/api/connections/${name}`, { method: "PATCH", body: { price } }))
      .json();
  }
  await using app = await openApp(moot, { path: "/stats" });
  const { page } = app;
  const main = page.getByRole("main");
  await assertShows(main, /Nothing to count yet/);
  const meeting = await hold(moot, { brief: "Which <b>database</b>?" });
  court.answer(["Postgres", "Postgres", "Mongo"]);
  for (const position of ["Mongo", "Mongo", "Postgres", "Mongo", "Postgres"]) {
    await api(`/juries/${(await court.hold("Which store?")).id}/outcome`, { position });
  }
  await court.hold(BILLING);

  for (const [path, label] of [["/", "Brief"], ["/jury", "Question"]]) {
    await page.goto(path);
    await page.getByLabel(label, { exact: true }).fill("Mongo or Postgres for billing?");
    await assertShows(main, /A question like this was asked before/, /Jury · Decided 2-1/);
    await inspect(page, `asked-before-${label}`);
  }
  await main.getByRole("link", { name: BILLING }).click();
  await assertShows(verdictOn(page), /were right 2 times in 5/, /model-c alone was right 3 times/);
  await inspect(page, "track-record");

  await page.goto(`/meetings/${meeting.id}`);
  await button(page, "Wrong").click();
  await button(page, "Clear").click();
  await button(page, "Right").click();
  await page.getByRole("button", { name: "Right", pressed: true }).waitFor();
  await inspect(page, "meeting-outcome");

  await page.getByRole("link", { name: "Stats" }).click();
  await assertShows(main, /7 meetings/, /"approved" were right 1 time in 1/);
  const rows = await page.getByRole("table", { name: "By model" }).getByRole("row").allInnerTexts();
  assert.match(rows.join(), /model-a\s+\$0\.\d+.*model-c\s+cost unknown/s);
  await inspect(page, "stats");
});

browserTest("a share's bar is as long as the share, even if it is the largest", async () => {
  await using court = await openCourt();
  court.script = ({ seat, step }) =>
    seat === "C" && step === "ballot" ? { status: 400 } : undefined;
  await hold(court.moot, { brief: "Which database?" });
  await using app = await openApp(court.moot, { path: "/stats" });
  const row = app.page.getByRole("table", { name: "Failed calls" })
    .getByRole("row", { name: "model-c" });
  const [failed, asked] = (await row.innerText()).match(/\d+/g).map(Number);
  assert.ok(failed > 0 && failed < asked);
  assert.equal(await row.locator(".known").getAttribute("width"), `${100 * (failed / asked)}%`);
});
