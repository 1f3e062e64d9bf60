import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { reviewing } from "../workspace/reviewing.ts";
import { SANDBOX } from "../workspace/support.ts";
import { assertFitsPhone, assertShows, button } from "./chamber.ts";

browserTest("a review starts in one step, and the form remembers its repository", async () => {
  await using council = await reviewing();
  const { repo, provider } = council;
  repo.git("switch", "--quiet", "--create", "discounts");
  repo.commit({ "plans/prices.md": "Raise them in May" });
  await using app = await openApp(council.moot, { expected: [/status of 400/] });
  const { page } = app;
  const openForm = () => page.getByRole("link", { name: "Review", exact: true }).click();
  const files = page.getByRole("group", { name: "To be reviewed" });
  const started = (name) => page.getByRole("heading", { level: 1, name }).waitFor();
  await openForm();
  await button(page, "Start the review").click();
  await assertShows(page.getByRole("alert"), "Choose a folder to review.");
  await page.getByLabel("Folder", { exact: true }).fill(repo.path);
  await assertShows(files, /2 changed files.*src\/cart\.js/);
  await page.getByText(/^About \d+ calls/).waitFor();
  await page.getByText("Options").click();
  await page.getByLabel("Exclude").fill("plans");
  await assertAccessible(page);
  await assertFitsPhone(page);
  await screenshots(page, "review-form");
  await button(page, "Start the review").click();
  await started("Review of shop on discounts, since main");

  repo.git("branch", "--force", "main");
  repo.write({ "notes.md": "A note", "plans/prices.md": "Raise them in June" });
  await page.reload();
  await openForm();
  await assertShows(files, /2 changed files.*notes\.md/);
  await button(page, "Start the review").click();
  await started("Review of shop on discounts, uncommitted work");
  await page.getByRole("region", { name: "Verdict" }).waitFor();
  assert.ok(provider.requests.every(({ text }) => !text.includes("Raise them")));

  await openForm();
  await page.getByLabel("What to review").selectOption("The commits since…");
  await page.getByLabel("Base").fill("nowhere");
  await assertShows(page.getByRole("alert"), "no branch, tag or commit named nowhere");
  await page.getByLabel("What to review").selectOption("The whole folder: security");
  await button(page, "Start the review").click();
  await started("Security review of shop on discounts");
}, SANDBOX);
