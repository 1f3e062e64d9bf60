import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { hold } from "../support/history.ts";
import { inProcessMoot, until } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

const BRIEFS = [
  "Should sessions live in Redis or in signed cookies?",
  "東京リージョンに移行すべきか",
  "Is <b>this</b> migration plan safe to run on a Friday?",
];

async function withHistory(options) {
  const stack = new AsyncDisposableStack();
  const provider = stack.use(startFakeProvider());
  const moot = stack.use(await inProcessMoot());
  await seatMembers(moot, provider, { count: 2 });
  const ids = [];
  for (const brief of BRIEFS) ids.push((await hold(moot, { brief })).id);
  const { page } = stack.use(await openApp(moot, options));
  const sidebar = page.getByRole("navigation", { name: "History" });
  return {
    moot,
    ids,
    page,
    sidebar,
    button: (name) => page.getByRole("button", { name, exact: true }),
    async lists(...expected) {
      const titles = () => sidebar.locator(".history-title").allTextContents();
      let seen;
      await until(async () => `${seen = await titles()}` === `${expected}`, "", 10_000).catch(
        () => {},
      );
      assert.deepEqual(seen, expected);
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

browserTest("the history is organised and searched", async () => {
  await using history = await withHistory();
  const { moot, ids, page, sidebar, button, lists } = history;
  const [sessions, tokyo, friday] = BRIEFS;
  const organise = async (item) => {
    await page.getByRole("button", { name: /^Organise/ }).click();
    await page.getByRole("menuitem", { name: item, exact: true }).click();
  };
  await lists(friday, tokyo, sessions);

  await sidebar.getByText(sessions).click();
  await organise("Rename…");
  await page.getByLabel("Name", { exact: true }).fill("Session storage");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Session storage" }).waitFor();
  await organise("Pin");
  await lists("Session storage", friday, tokyo);

  await sidebar.getByText(tokyo).click();
  await page.getByRole("heading", { name: tokyo }).waitFor();
  await organise("Project and tags…");
  await page.getByLabel("Project", { exact: true }).fill("Shop");
  await page.getByLabel("Tags", { exact: true }).fill("infra, asia");
  await button("Save").click();
  await lists("Session storage", tokyo, friday);
  await screenshots(page, "history", { fullPage: false });
  const fold = sidebar.getByRole("region", { name: "Shop" }).getByRole("button");
  await fold.click();
  await page.reload();
  await lists("Session storage", friday);
  await fold.click();
  await button("infra").click();
  await lists(tokyo);
  await button("infra").click();
  await lists("Session storage", tokyo, friday);

  const search = page.getByRole("searchbox", { name: "Search history" });
  await search.pressSequentially("京");
  await lists(tokyo);
  await search.fill('FRID "nightly copy');
  await lists(friday);
  assert.deepEqual(await sidebar.locator("mark").allTextContents(), ["Frid", "nightly copy"]);
  await assertAccessible(page);
  await screenshots(page, "history-search", { fullPage: false });
  await sidebar.getByRole("link").click();
  await page.waitForURL(`**/meetings/${ids[2]}#e3`);
  await search.fill("nowhere at all");
  await sidebar.getByText("Nothing matches.").waitFor();
  await search.fill("");

  await moot.json(["archive", ids[1]]);
  await lists("Session storage", friday);
  await page.getByRole("link", { name: "Archive", exact: true }).click();
  await page.getByRole("searchbox", { name: "Search the archive" }).fill("リージョン");
  await page.getByRole("main").locator("mark").waitFor();
  await assertAccessible(page);
  await screenshots(page, "archive");
  await organise("Unarchive");
  await page.getByText("Nothing is archived").waitFor();

  await sidebar.getByText(friday).click();
  await organise("Delete…");
  await page.getByRole("dialog").getByText("The record and its copy").waitFor();
  await screenshots(page, "delete", { fullPage: false });
  await button("Delete").click();
  await lists("Session storage", tokyo);
});

browserTest("a lower limit says what would go, and then what goes next", async () => {
  await using history = await withHistory({ path: "/settings", expected: [/status of 4\d\d/] });
  const { page, sidebar, button, lists } = history;
  await page.getByText("kept + growth ÷ unit").waitFor();
  await page.getByLabel("A number").check();
  await page.getByLabel("At most").fill("2");
  await button("Save").click();
  assert.match(await page.getByRole("dialog").getByRole("listitem").textContent(), /Redis/);
  await button("Cancel").click();
  await lists(...BRIEFS.toReversed());
  await button("Save").click();
  await button("Delete and go on").click();
  await lists(BRIEFS[2], BRIEFS[1]);
  await sidebar.getByRole("link", { name: /東京.*Deleted when the next/ }).waitFor();
  await page.getByText("The history is at its limit").waitFor();
  await assertAccessible(page);
  await screenshots(page, "settings");
});
