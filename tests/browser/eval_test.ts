import { expertAda, writeQuestions } from "../e2e/eval/support.ts";
import { openCourt } from "../e2e/jury/support.ts";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { assertFitsPhone, assertShows, button, verdictOn } from "./chamber.ts";

browserTest("an eval starts from a file, shows its scores and proposes weights", async () => {
  await using court = await openCourt();
  court.script = expertAda;
  await using app = await openApp(court.moot, { path: "/eval" });
  const { page } = app;
  async function inspect(name) {
    await assertAccessible(page);
    await screenshots(page, name);
    await assertFitsPhone(page);
  }
  await page.getByLabel("Question file").setInputFiles(writeQuestions(court, 20));
  await assertShows(page.getByRole("main"), "20 questions", "About 60 calls");
  await inspect("eval-composer");
  await button(page, "Start the eval").click();
  await assertShows(verdictOn(page), "did not beat its best member, Ada", "Ada alone did as well");
  await assertShows(page.getByRole("group", { name: "Scores" }), /The plain vote.*50\.0%/);
  const proposal = page.getByRole("region", { name: "Proposed weights" });
  await assertShows(proposal, "gain of 50.0 points", "any topic");
  await inspect("eval-results");
  await button(page, "Dismiss").click();
  await proposal.waitFor({ state: "detached" });
});
