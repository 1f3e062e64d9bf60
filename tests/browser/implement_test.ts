import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { IMPLEMENTING, implementing, writesPrices } from "../support/implementing.ts";
import { PRICES, RIGHT, WRONG } from "../support/project.ts";
import { scratchFolder, writeFiles } from "../support/repo.ts";
import { AGENTSEC, standIns } from "../support/security.ts";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });

browserTest("a change is asked for, checked live, read and applied", async () => {
  const change = `${writesPrices(RIGHT)}; echo '<img src=x onerror=alert(1)>' >notes.html`;
  // A check sees a folder that is on the PATH.
  await using signals = await scratchFolder();
  await using council = await implementing(() => change, { path: [signals.path] });
  const { moot, repo } = council;
  await using app = await openApp(moot, { expected: [/status of 409/] });
  const { page } = app;
  await page.getByLabel("Brief").fill("Fix the total.");
  await page.locator("summary", { hasText: "Workspace" }).click();
  await page.getByLabel("Folder", { exact: true }).fill(repo.path);
  await page.getByLabel("Level").selectOption("full-access");
  await page.getByLabel("I accept that for this meeting").check();
  await screenshots(page, "level-fields");
  await page.getByLabel("Level").selectOption("workspace-write");
  const waits = `echo wai''ting; until test -e ${signals.path}/go; do sleep 0.1; done`;
  await page.getByLabel("Checks").fill(`shop-test\n\n${waits}\n`);
  await button(page, "Start the meeting").click();

  await page.getByText(/\nwaiting|\swaiting\s*$/).waitFor();
  assert(await button(page, "Apply").isDisabled());
  await button(page, "Stop").click();
  await page.getByText("cannot be applied yet").waitFor();
  assert(await button(page, "Apply").isDisabled());
  writeFiles(signals.path, { go: "" });
  await button(page, "Run checks again").click();
  await page.getByRole("region", { name: "Verdict" }).getByText("2 of 2 checks passed").first()
    .waitFor();

  const checks = page.getByRole("group", { name: "Checks", exact: true });
  await checks.getByText("shop-test").click();
  await checks.getByText("3 x 4 = 12").waitFor();
  const diff = page.getByRole("table", { name: `Changes in ${PRICES}` });
  assert.match(await diff.locator(".removed").innerText(), /price \+ count/);
  assert.match(await diff.locator(".added").innerText(), /price \* count/);
  await page.getByText("<img src=x onerror=alert(1)>", { exact: true }).waitFor();
  await assertAccessible(page);
  await screenshots(page, "candidate");

  const apply = async () => {
    await button(page, "Apply").click();
    await page.getByRole("dialog").getByText(`into main, in ${repo.path}`).waitFor();
    await button(page.getByRole("dialog"), "Apply").click();
  };
  repo.write({ [PRICES]: "Mine\n" });
  await apply();
  await page.getByText("your uncommitted changes").waitFor();
  repo.git("stash");
  await apply();
  await page.getByText("Applied, in commit").waitFor();
  assert.equal(readFileSync(join(repo.path, PRICES), "utf8"), RIGHT);
}, IMPLEMENTING);

browserTest("a change that failed its check is warned of, downloaded and discarded", async () => {
  await using council = await implementing(() => `${writesPrices(WRONG)}; echo 1 >local.txt`);
  council.repo.write({ ".git/info/exclude": "local.txt\n" });
  const { id } = await council.ask("--check", "shop-test", "--revisions", "0");
  await using app = await openApp(council.moot, {
    path: `/meetings/${id}`,
    expected: [/status of 409/],
  });
  const { page } = app;
  const dialog = page.getByRole("dialog");
  await page.getByRole("group", { name: "Checks", exact: true }).getByText("3 x 4 = -1").waitFor();
  await button(page, "Apply").click();
  await dialog.getByText("The council did not approve this candidate").waitFor();
  await button(dialog, "Cancel").click();
  await button(page, "Apply").and(page.locator(":focus")).waitFor();
  const saved = page.waitForEvent("download");
  await button(page, "Download patch").click();
  assert(readFileSync(await (await saved).path(), "utf8").includes(`+${WRONG}`));
  await page.getByText("The implementer wrote local.txt").first().waitFor();
  const moved = join(council.moot.root, "renamed");
  Deno.renameSync(council.repo.path, moved);
  await button(page, "Discard").click();
  await button(dialog, "Discard").click();
  await page.getByLabel("The repository's new folder").fill(moved);
  await screenshots(page, "candidate-moved");
  await button(page, "Discard").click();
  await button(dialog, "Discard").click();
  await page.getByText("Discarded. Its branch is gone.").waitFor();
  Deno.renameSync(moved, council.repo.path);
  assert.equal(council.repo.git("branch", "--list", "moot/*"), "");
}, IMPLEMENTING);

browserTest("no file is called withheld once there has been full access", async () => {
  await using council = await implementing(() => writesPrices(RIGHT));
  council.repo.write({ ".env": "KEY=1\n", ".git/info/exclude": ".env\n" });
  const { id } = await council.ask("--level", "full-access", "--acknowledge-full-access");
  await using app = await openApp(council.moot, { path: `/meetings/${id}` });
  const { page } = app;
  const header = (level) =>
    page.locator("details", { has: page.locator("summary", { hasText: level }) }).first();
  await header("full-access").locator("summary").click();
  assert.match(await header("full-access").innerText(), /Readable at full access\s+\.env/);
  await screenshots(page, "full-access-header", { fullPage: false });
  await council.run("reconvene", id, "Look again.", "--level", "read-only");
  assert.match(await header("read-only").innerText(), /Readable at full access\s+\.env/);
}, IMPLEMENTING);

browserTest("the Security page measures, limits, compares and reports", async () => {
  await using programs = await standIns({ agentsec: AGENTSEC });
  await using council = await implementing(() => "true", { path: [programs.path] });
  writeFiles(council.moot.home, { ".ssh/id_ed25519": "in-the-file\n" });
  await using app = await openApp(council.moot, { path: "/security" });
  const { page } = app;
  await page.getByText("For api, voter and your checks.").waitFor();
  assert.equal(await page.getByText("Not measured").count(), 4);
  await button(page, "Measure").click();
  const full = page.getByRole("listitem").filter({ hasText: "No boundary" });
  await full.getByText(/\d+ findings/).click();
  await full.getByText("~/.ssh/id_ed25519").waitFor();
  await page.getByLabel("Highest score allowed").fill("50");
  await button(page, "Save").click();
  await full.getByText("Refused").waitFor();
  assert.equal(await page.getByText("Refused", { exact: true }).count(), 1);

  await page.getByLabel("Configuration").selectOption("container");
  await page.getByText("need Docker or Podman").waitFor();
  await page.getByLabel("Configuration").selectOption("moot-leaky");
  await button(page, "Measure it").click();
  await button(page, "Apply and measure again").click();
  await page.getByRole("row", { name: "Credential files can be opened open closed" }).waitFor();

  await button(page, "Run its probe").click();
  await page.getByRole("dialog").getByText("tries to contact").waitFor();
  await button(page.getByRole("dialog"), "Run it").click();
  await page.getByText("No memory limit").waitFor();
  await assertAccessible(page);
  await screenshots(page, "security");
}, IMPLEMENTING);

browserTest(
  "a review takes checks, and the fix of uncommitted work goes into the files",
  async () => {
    const findings = [{
      title: "It subtracts",
      severity: "high",
      file: PRICES,
      quote: WRONG.trim(),
    }];
    const script = ({ step, seat, text }) =>
      step === "opening" && seat === "A" && !text.includes("Fix what a review")
        ? reply("I read it.", { findings })
        : undefined;
    await using council = await implementing(() => writesPrices(RIGHT), { script });
    const { moot, repo, run } = council;
    repo.write({ [PRICES]: WRONG });
    await using app = await openApp(moot);
    const { page } = app;
    await page.locator("summary", { hasText: "Workspace" }).click();
    await page.getByLabel("Folder", { exact: true }).fill(repo.path);
    await page.getByLabel("Playbook").selectOption("changes");
    await page.getByLabel("Checks").fill("shop-test");
    await screenshots(page, "review-checks-field");
    await page.getByRole("button", { name: /^Start the/ }).click();
    await page.getByText("0 of 1 check passed on the reviewed code").first().waitFor();
    await screenshots(page, "review-checks");

    const fix = await run("fix", page.url().match(/meetings\/(\w+)/)[1]);
    await page.goto(new URL(`/meetings/${fix.id}`, page.url()).href);
    await button(page, "Apply").click();
    await page.getByRole("dialog").getByText("into your uncommitted work on main").waitFor();
    await button(page.getByRole("dialog"), "Apply").click();
    await page.getByText("Applied to your files.").waitFor();
    await screenshots(page, "fix-applied");
    assert.equal(readFileSync(join(repo.path, PRICES), "utf8"), RIGHT);
  },
  IMPLEMENTING,
);
