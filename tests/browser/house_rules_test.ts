import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { reviewing } from "../workspace/reviewing.ts";

browserTest("the review's form and page say what the repository's file sets", async () => {
  await using council = await reviewing();
  const { moot, repo } = council;
  repo.commit({ ".moot.yaml": "failOn: low\nexclude: plans\n", "AGENTS.md": "Use cents.\n" });
  repo.write({ ".moot.yaml": "failOn: none\n" });
  await using app = await openApp(moot, { path: "/review", expected: [/status of 4\d\d/] });
  const { page } = app;
  const taken = page.getByText("From the base's .moot.yaml: fail on low; exclude plans");
  await page.getByLabel("Folder", { exact: true }).fill(repo.path);
  await taken.waitFor();
  await page.getByText("low or worse blocks").waitFor();
  await assertAccessible(page);
  await screenshots(page, "house-rules-form");
  await page.getByRole("button", { name: "Start the review" }).click();
  await page.waitForURL(/\/meetings\//);
  await page.getByText("The change edits .moot.yaml").first().waitFor();
  await page.locator("summary", { hasText: "read-only" }).click();
  await taken.waitFor();
  await screenshots(page, "house-rules-page");
});
