import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable, reply } from "../support/fake_provider/mod.ts";
import { assertShows, awaitVerdict, button, openChamber, verdictOn } from "./chamber.ts";

const POSITIONS = { A: "Use SQLite", B: "Use Postgres" };

browserTest("an unheard member's words are shown, and it is excused or replaced", async () => {
  await using chamber = await openChamber((request) => {
    const { model, step, seat } = request;
    if (model === "cedar-1") return "I strongly disagree, this loses data.";
    const position = POSITIONS[seat];
    return step === "opening" && position
      ? reply(`${position}, for now.`, { position })
      : agreeable(request);
  });
  const { id, path } = await chamber.convene();
  await using app = await openApp(chamber.moot, { path });
  const { page } = app;
  await awaitVerdict(page, "Verification incomplete");
  await assertShows(
    verdictOn(page),
    "1 of 2 approved, 1 missing",
    "this loses data",
    /Birch.*Use Postgres/,
  );
  await assertAccessible(page);
  await screenshots(page, "unheard");

  const dialog = page.getByRole("dialog");
  await button(page, "Adjust and resume").click();
  await dialog.getByLabel("Cedar").selectOption("Excuse");
  await dialog.getByLabel("Drafter").selectOption({ label: "Birch" });
  await assertAccessible(page);
  await screenshots(page, "members", { fullPage: false });
  await button(dialog, "Resume").click();
  await awaitVerdict(page, "Approved");
  await assertShows(verdictOn(page), "Cedar was excused.", "Birch drafts in place of Ash.");

  await button(page, "Reconvene").click();
  await dialog.getByLabel("New instruction").fill("And backups?");
  await dialog.getByText("Members", { exact: true }).click();
  await dialog.getByLabel("Cedar").selectOption("Replace with Ash");
  await button(dialog, "Reconvene").click();
  await assertShows(verdictOn(page), "Cedar was replaced by Ash 2.", "2 of 2 approved");
  assert.equal((await chamber.result(id)).members.length, 4);
  await screenshots(page, "reseated");
});

browserTest("a reply that ran out of room is asked for again with more", async () => {
  await using chamber = await openChamber((request) =>
    request.step === "ballot" && request.body.max_output_tokens < 20_000
      ? { text: "I", finishReason: "length" }
      : agreeable(request)
  );
  const { path } = await chamber.convene({ maxOutput: 1000 });
  await using app = await openApp(chamber.moot, { path });
  const { page } = app;
  await awaitVerdict(page, "Verification incomplete");
  await button(page, "Adjust and resume").click();
  await page.getByRole("dialog").getByLabel("Output tokens").fill("20000");
  await button(page.getByRole("dialog"), "Resume").click();
  await awaitVerdict(page, "Approved");
});
