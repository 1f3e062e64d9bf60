import { hunters, shopWithFixes } from "../e2e/eval/past_bugs.ts";
import { expertAda, writeQuestions } from "../e2e/eval/support.ts";
import { openCourt } from "../e2e/jury/support.ts";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { assertFitsPhone, assertShows, button, verdictOn } from "./chamber.ts";

async function inspect(page, name) {
  await assertAccessible(page);
  await screenshots(page, name);
  await assertFitsPhone(page);
}

browserTest("an eval starts from a file, shows its scores and proposes weights", async () => {
  await using court = await openCourt();
  court.script = expertAda;
  await using app = await openApp(court.moot, { path: "/eval" });
  const { page } = app;
  await page.getByLabel("Question file").setInputFiles(writeQuestions(court, 20));
  await assertShows(page.getByRole("main"), "20 questions", "About 60 calls");
  await page.reload();
  await assertShows(page.getByRole("main"), /Using .*20 questions/s);
  await inspect(page, "eval-composer");
  await button(page, "Start the eval").click();
  await assertShows(verdictOn(page), "did not beat its best member, Ada", "Ada alone did as well");
  await assertShows(page.getByRole("group", { name: "Scores" }), /The plain vote.*50\.0%/);
  const proposal = page.getByRole("region", { name: "Proposed weights" });
  await assertShows(proposal, "gain of 50.0 points", "any topic");
  await inspect(page, "eval-results");
  await button(page, "Dismiss").click();
  await proposal.waitFor({ state: "detached" });
});

browserTest("an eval starts from a repository, and shows who found each past bug", async () => {
  await using court = await openCourt();
  court.script = hunters;
  await using app = await openApp(court.moot, { path: "/eval" });
  const { page } = app;
  await page.getByLabel("Review a repository's past bugs").check();
  await page.getByLabel("Folder", { exact: true }).fill(shopWithFixes(court).path);
  await assertShows(page.getByRole("main"), "2 past bugs");
  await inspect(page, "eval-repository");
  await button(page, "Start the eval").click();
  await assertShows(verdictOn(page), "pointed at 2 of 2 past bugs");
  await page.getByText("Fix the discount").click();
  await assertShows(
    page.getByRole("main"),
    "found by Ada, Bo",
    /Other: .*One currency/,
    "false alarms",
  );
  await inspect(page, "eval-past-bugs");
});
