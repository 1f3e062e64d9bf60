import assert from "node:assert/strict";
import { join } from "node:path";
import { browserTest, openApp, screenshots } from "../support/browser.ts";
import { tour } from "../support/fake_provider/tour.ts";
import { IMPLEMENTING } from "../support/implementing.ts";
import { nodeProject, PRICES, RIGHT } from "../support/project.ts";
import { assertShows, awaitVerdict, button, openChamber } from "./chamber.ts";

browserTest("the stand-in shows a split jury, a finding, tool use and a change", async () => {
  await using chamber = await openChamber(tour);
  const { moot, provider } = chamber;
  const jury = await moot.run(["jury", "Merge this?", "--option", "Merge", "--option", "Wait"]);
  assert.match(jury.stderr, /About 4 calls, 18 at most · \$0\.02\d+ to \$0\.1\d/);
  assert.match(jury.stdout, /^Decided: “Merge”\nSplit 2-1/);

  const repo = nodeProject(join(moot.root, "shop"));
  repo.write({ [PRICES]: RIGHT });
  const { findings } = await moot.json(["review", repo.path]);
  assert.deepEqual(findings.map(({ file, evidence }) => [file, evidence]), [[PRICES, "verified"]]);

  await using app = await openApp(moot, { expected: [/status of 409/] });
  const { page } = app;
  const dialog = page.getByRole("dialog");
  await page.getByLabel("Brief").fill("Write down the backup plan.");
  await page.locator("summary", { hasText: "Workspace" }).click();
  await page.getByLabel("Folder", { exact: true }).fill(repo.path);
  await page.getByLabel("Level").selectOption("workspace-write");
  const calls = provider.requests.length;
  await button(page, "Start the meeting").click();
  await assertShows(dialog, "The folder has uncommitted work");
  await screenshots(page, "uncommitted", { fullPage: false });
  await button(dialog, "Cancel").click();
  await button(page, "Start the meeting").click();
  await dialog.waitFor();
  assert.equal(provider.requests.length, calls);
  await button(dialog, "Leave it out").click();
  await awaitVerdict(page, "Approved");
  await assertShows(page.getByRole("table", { name: "Changes in BACKUPS.md" }), "version 2");
  assert.doesNotMatch(await page.getByLabel("Order of business").innerText(), /Checks/);
  const draft = page.locator("article[id]", { hasText: "write_file" }).last();
  await draft.getByText("1 tool use").click();
  await draft.getByText("BACKUPS.md").last().waitFor();
  await screenshots(page, "tool-use", { fullPage: false });
}, IMPLEMENTING);
