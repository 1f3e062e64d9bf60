import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { inProcessMoot } from "../support/moot.ts";
import {
  assertFitsPhone,
  assertShows,
  awaitVerdict,
  button,
  entryIds,
  verdictOn,
} from "./chamber.ts";

browserTest("a browser is told how to sign in, and then stays signed in", async () => {
  await using moot = await inProcessMoot();
  await using app = await openApp(moot, { signIn: false, expected: [/status of 40[14]/] });
  const { page } = app;
  await assertShows(page.getByRole("main"), "not signed in", "moot open");
  await assertAccessible(page);
  await screenshots(page, "sign-in");

  await page.goto("/#token=made-up");
  await page.getByText("That sign-in link no longer works.").waitFor();

  const [link] = (await moot.run(["open"])).stdout.match(/http\S+#token=\S+/);
  await page.goto(link);
  await button(page, "Play the demo").waitFor();
  assert.equal(new URL(page.url()).hash, "");
  await page.reload();
  await button(page, "Play the demo").waitFor();

  await page.goto("/meetings/nothing");
  await page.evaluate(() => localStorage["moot.credential"] = '"revoked"');
  await page.reload();
  await assertShows(page.getByRole("main"), "not signed in");
});

browserTest("first run plays the demo to its verdict, through a reload", async (t) => {
  await using moot = await inProcessMoot();
  await using app = await openApp(moot, { permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = app;
  await page.getByRole("link", { name: "Add a model" }).waitFor();
  await assertAccessible(page);
  await screenshots(page, "welcome");

  await button(page, "Play the demo").click();
  await page.locator("#e4").waitFor();
  await page.reload();
  await page.locator(".speaking .prose").first().waitFor();

  await awaitVerdict(page, "Approved");
  await assertShows(page.locator("#announcer"), "Verdict: Approved.");

  const id = new URL(page.url()).pathname.split("/").at(-1);
  const { transcript, final, objections } =
    await (await moot.fetch(`/api/meetings/${id}/export?format=json`)).json();

  await t.step("nothing is lost or doubled", async () => {
    assert.deepEqual(await entryIds(page), transcript.map(({ id }) => id));
    await assertShows(
      verdictOn(page),
      "Scripted demo",
      "Agreement among models only",
      "2 of 2 approved",
    );
    assert.equal(await page.locator(".rail .ledger li").count(), objections.length);
    await assertAccessible(page);
    await assertFitsPhone(page);
    await screenshots(page, "demo");
  });

  await t.step(
    "a verified quote leads to its passage, and a rejected one marks nothing",
    async () => {
      const concession = transcript.flatMap(({ citations = [] }) => citations).find(({ role }) =>
        role === "concedes"
      );
      await page.locator("a.quote", { hasText: "Concedes to" }).first().click();
      const marks = page.locator(`#${concession.entry} mark`);
      assert.equal((await marks.allTextContents()).join(""), concession.quote);
      await page.waitForFunction((id) => document.activeElement.id === id, concession.entry);
      await screenshots(page, "demo-quote", { fullPage: false });

      await page.locator("a.quote", { hasText: "rejected" }).first().click();
      await page.locator("article mark").first().waitFor({ state: "detached" });
    },
  );

  await t.step("the picture and the verdict lead into the record", async () => {
    const turn = transcript.find(({ stance }) => stance === "disagree");
    const map = page.getByRole("group", { name: "Picture of the debate" });
    assert.equal(await map.locator('.map-arrow[data-tone="bad"]').count(), objections.length);
    await map.getByRole("link", { name: /Disagrees/ }).first().click();
    await page.locator(`#${turn.id}.lit`).waitFor();

    await verdictOn(page).getByRole("link", { name: /Approves/ }).last().press("Enter");
    await page.locator(`#${transcript.at(-1).id}.lit`).waitFor();
  });

  await t.step("the answer is copied, and the exported record verifies", async () => {
    await button(page, "Copy the answer").click();
    await page.getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), final);

    await button(page, "Export").click();
    const saving = page.waitForEvent("download");
    await page.getByRole("menuitem", { name: /Record/ }).click();
    const file = await saving;
    assert.equal(file.suggestedFilename(), `moot-${id}.jsonl`);
    assert.equal((await moot.run(["verify", await file.path()])).code, 0);
  });
});
