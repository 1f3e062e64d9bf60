import assert from "node:assert/strict";
import { openCourt } from "../e2e/jury/support.ts";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { grouping, jurors, lumping, says } from "../support/jurors.ts";
import { inProcessMoot } from "../support/moot.ts";
import { assertFitsPhone, assertShows, awaitVerdict, button, verdictOn } from "./chamber.ts";

const QUESTION = "Postgres or Mongo for a new billing service?";
const SUMMARY =
  "The jury came down for Postgres, because billing needs transactions across tables. Juror C differs on how settled the schema is.";
const FOR_MONGO = says("Mongo", {
  reasons: [
    "Invoices are documents, and their shape will change monthly.",
    "<b>The team</b> runs it already.",
  ],
  rebuttal: "Juror A assumes joins, but nothing in the question needs one.",
});

const card = (page, name) => page.getByRole("article", { name, exact: true });

async function inspect(page, name) {
  await assertAccessible(page);
  await assertFitsPhone(page);
  await screenshots(page, name);
}

async function ask(page) {
  await page.getByRole("link", { name: "Jury", exact: true }).click();
  await button(page, QUESTION).click();
  await button(page, "Ask the jury").click();
}

browserTest(
  "from a question to a verdict to an approved rule that changes the next tally",
  async () => {
    await using court = await openCourt();
    await using app = await openApp(court.moot, { path: "/jury" });
    const { page } = app;
    const main = page.getByRole("main");
    const script = jurors(
      ["Postgres", ["SQLite", "PostgreSQL"], FOR_MONGO],
      grouping(["Postgres", "PostgreSQL"]),
    );
    court.script = (request) => {
      if (request.step === "foreman") return { text: SUMMARY.slice(0, 60), hang: true };
      return request.seat === "C"
        ? { text: "Let me think about invoices first", hang: true }
        : script(request);
    };
    await assertShows(main, "About 4 calls, 18 at most · price unknown", "about 8 calls");
    await ask(page);
    await assertShows(card(page, "Bo"), "SQLite");
    await assertShows(card(page, "Cy"), "Let me think about invoices");
    await inspect(page, "jury-live");

    await button(page, "Pause").click();
    await button(page, "Pausing…").waitFor();
    await button(page, "Stop").click();
    court.script = (request) =>
      request.step === "foreman" ? { text: SUMMARY.slice(0, 60), hang: true } : script(request);
    await button(page, "Resume").click();
    await awaitVerdict(page, "Postgres");
    await assertShows(verdictOn(page), "2-1", "67%", "Summing up", "The jury came down");
    await button(page, "Stop").click();
    court.script = (request) => request.step === "foreman" ? SUMMARY : script(request);
    await button(page, "Resume").click();
    await assertShows(verdictOn(page), "Cy differs on", "grouped by Ada");
    await assertShows(page.getByRole("list", { name: "Dissents" }), "Invoices are documents");
    await assertShows(card(page, "Bo"), "Changed its mind", "from SQLite");
    await assertShows(card(page, "Cy"), "Dissents", "Ada assumes joins", "<b>The team</b>");
    await assertShows(main, "Blind: 1-1-1", "“Postgres” = “PostgreSQL”");

    // A headless browser has no voice, so this notes what it is asked to say.
    await page.evaluate(() => {
      speechSynthesis.speak = ({ text }) => globalThis.spoken = text;
      speechSynthesis.cancel = () => globalThis.spoken = null;
    });
    await button(page, "Read aloud").click();
    await page.waitForFunction(() => /^Postgres, 2-1.*Cy differs/.test(globalThis.spoken));
    await button(page, "Stop reading").click();
    await page.waitForFunction(() => globalThis.spoken === null);

    await button(page, "Mongo").click();
    const proposal = page.getByRole("region", { name: "Proposed weights" });
    await assertShows(proposal, /model-c.*database.*1\.\d/, "Fitted to 1 outcome");
    await inspect(page, "jury-verdict");
    await button(page, "Approve").click();
    await proposal.waitFor({ state: "detached" });
    await page.getByRole("link", { name: "scoreboard" }).click();
    await assertShows(
      page.getByRole("group", { name: "Weight rules" }),
      /model-c.*database.*1\.\d/,
    );
    await page.getByLabel("Recall what was decided").fill("billing");
    await assertShows(
      page.getByRole("list", { name: "Decisions" }),
      "Postgres (2-1, grouping unconfirmed)",
    );
    await inspect(page, "jury-composer");

    await ask(page);
    const weights = (await court.api("/weights")).rules.map(({ multiplier }) => multiplier);
    assert.equal(weights.length, 3);
    const [ada, bo, cy] = weights;
    await assertShows(verdictOn(page), `${Math.round(100 * (ada + bo) / (ada + bo + cy))}%`);
    await assertShows(card(page, "Cy"), `Weight ${cy}`);
    await button(page, "Take this to a full meeting").waitFor();
    court.script = undefined;
    await button(page, "Take this to a full meeting").click();
    await awaitVerdict(page, "Approved");
  },
);

browserTest(
  "the form's terms hold, and a limit, absent jurors and a tie can each be got past",
  async () => {
    await using court = await openCourt({ count: 4 });
    await using app = await openApp(court.moot, { path: "/jury", expected: [/status of 400/] });
    const { page } = app;
    const field = (name) => page.getByLabel(name, { exact: true });
    await button(page, "Ask the jury").click();
    await assertShows(page.getByRole("alert"), "The question is empty");
    await button(page, "Add a rule").click();
    await page.getByRole("dialog").getByLabel("Topic").fill("style");
    await field("Weight").fill("2");
    await button(page, "Add").click();
    // Until the dialog closes, what is typed behind it goes nowhere.
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    await field("Question").fill("Tabs or spaces?");
    for (const name of ["Options", "Procedure", "Limits"]) {
      await page.getByText(name, {
        exact: true,
      }).click();
    }
    await field("Options, one on each line").fill("Tabs\nSpaces\n");
    await field("Judge").selectOption({ label: "Di" });
    await field("Topic").fill("style");
    await field("Round two").uncheck();
    await field("Call limit").fill("2");
    await page.reload();
    await assertShows(page.getByRole("main"), "Di. On style, Ada weighs 2.");
    await page.getByText("Procedure", { exact: true }).click();
    await inspect(page, "jury-terms");

    court.answer(["Tabs", "\n", "\n"]);
    await button(page, "Ask the jury").click();
    await button(page, "Raise the limits").click();
    await field("Call limit").fill("30");
    await button(page, "Resume").click();
    await awaitVerdict(page, "No verdict: 1 of 3 jurors answered");
    await assertShows(card(page, "Bo"), "Absent");
    await screenshots(page, "jury-absent");
    court.answer(["Tabs", "Spaces", "Spaces"]);
    await button(page, "Ask the absent again").click();
    await awaitVerdict(page, "Tie: Tabs / Spaces");
    await assertShows(verdictOn(page), "the weights made it a tie", "Foreman: Di");
    await inspect(page, "jury-tie");
    court.answer(["Spaces", "Spaces", "Spaces"]);
    await button(page, "Deliberate again").click();
    await awaitVerdict(page, "Spaces");

    await page.getByRole("link", { name: "scoreboard" }).click();
    await button(page, "Remove the rule for model-a on style").click();
    await page.getByRole("group", { name: "Weight rules" }).waitFor({ state: "detached" });
  },
);

browserTest("a grouping shows as unconfirmed until every juror has confirmed it", async () => {
  await using court = await openCourt();
  await using app = await openApp(court.moot, { path: "/jury" });
  const { page } = app;
  const wordings = ["Postgres", "Use PostgreSQL", "Go with Postgres"];
  const confirming = wordings.map((words) => [words, says(words, { same: true })]);
  court.answer(confirming.with(2, wordings[2]), lumping);
  await ask(page);
  await awaitVerdict(page, "Postgres");
  await assertShows(verdictOn(page), "The grouping is unconfirmed: Cy did not");
  await assertShows(card(page, "Cy"), "Held", "Grouping unconfirmed");
  await button(page, "Ask them to confirm").waitFor();
  await inspect(page, "jury-unconfirmed");

  court.answer(confirming, lumping);
  await button(page, "Ask them to confirm").click();
  await page.getByText("Grouping unconfirmed").waitFor({ state: "detached" });
  await button(page, "Take this to a full meeting").waitFor();
  assert.equal(await page.getByText(/unconfirmed|Changed its mind/).count(), 0);
});

browserTest("with no model, a jury can be simulated, and says that it is", async () => {
  await using moot = await inProcessMoot();
  await using app = await openApp(moot, { path: "/jury", expected: [/status of 400/] });
  const { page } = app;
  await assertShows(page.getByRole("main"), "A real jury needs models");
  await screenshots(page, "jury-first-run");
  await button(page, "Simulate").click();
  await page.getByRole("link", { name: "Ask a real jury" }).waitFor();
  await assertShows(verdictOn(page), "Simulated jury: no model took part.");
  assert.equal(await page.getByRole("group", { name: "Outcome" }).count(), 0);
  await screenshots(page, "jury-simulated");
});
