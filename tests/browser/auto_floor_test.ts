import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable, reply } from "../support/fake_provider/mod.ts";
import { assertShows, awaitVerdict, button, holding, openChamber, verdictOn } from "./chamber.ts";

const opening = (position) => reply(`${position}, since it is simplest to run.`, { position });

browserTest(
  "the answer shows during the vote, and the verdict says that nobody debated",
  async () => {
    const held = holding(
      (request) => request.step === "opening" ? opening("Use SQLite") : agreeable(request),
      ({ step }) => step === "ballot",
    );
    await using chamber = await openChamber(held.script);
    const { path } = await chamber.convene({ floor: "auto" });
    await using app = await openApp(chamber.moot, { path });
    const { page } = app;
    const soFar = page.getByRole("region", { name: "So far" });
    await assertShows(soFar, "not yet approved", "Copy the file every night", "Opening positions");
    await assertAccessible(page);
    await screenshots(page, "auto-voting");
    held.release();
    await awaitVerdict(page, "Approved");
    await assertShows(verdictOn(page), "the floor was not needed", "Debate it anyway");
    await assertShows(verdictOn(page), "2 of 2 approved; the drafter does not vote");
    await screenshots(page, "auto-agreed");
    assert.equal(await soFar.count(), 0);
  },
);

browserTest("the verdict shows the split, and takes the answer to a question", async () => {
  await using chamber = await openChamber((request) => {
    const { step, seat, entries } = request;
    if (step === "opening") return opening(seat === "B" ? "Use Postgres" : "Use SQLite");
    if (step === "floor" && seat === "B") {
      return reply("It depends.", { stance: "need-info", needs: "How many write at once?" });
    }
    const divides = step === "draft" && entries.length === 3;
    return divides ? '{"divided": "Whether one writer is enough"}' : agreeable(request);
  });
  const { id, path } = await chamber.convene({ floor: "auto" });
  await using app = await openApp(chamber.moot, { path });
  const { page } = app;
  await assertShows(verdictOn(page), "Whether one writer is enough", "How many write at once?");
  await assertAccessible(page);
  await screenshots(page, "auto-questions");
  await page.getByLabel("Your answer").fill("Only one.");
  await button(page, "Answer and resume").click();
  await assertShows(verdictOn(page), "Candidate 2");
  assert.deepEqual((await chamber.result(id)).questions, []);
});
