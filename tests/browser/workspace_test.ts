import assert from "node:assert/strict";
import { join } from "node:path";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";
import { startGitServer } from "../workspace/git_server.ts";
import { BUG, FINDINGS, reviewing } from "../workspace/reviewing.ts";
import { SANDBOX } from "../workspace/support.ts";

const rulings = ["f1", "f2", "f3"].map((finding) => ({ finding, ruling: "unsure", reason: "Hm." }));
const unsure = ({ step }) => step === "floor" ? reply("I cannot tell.", { rulings }) : undefined;

browserTest(
  "a folder is browsed, inspected and reviewed, and findings show their code",
  async () => {
    const toolCalls = [{ name: "read_file", input: { path: "src/cart.js" } }];
    await using council = await reviewing((request) =>
      request.step === "opening" && !request.toolResults.length
        ? { toolCalls }
        : request.step === "opening" && request.seat === "A"
        ? reply("I read it.", { findings: FINDINGS, unexamined: ["The tax rules"] })
        : unsure(request)
    );
    council.repo.write({
      ".env": "KEY=1",
      "plans/q": "",
      "terms.rtf": String.raw`{\rtf1 Refunds take ten days.}`,
    });
    await using app = await openApp(council.moot);
    const { page } = app;
    const button = (name) => page.getByRole("button", { name, exact: true });
    await page.locator("summary", { hasText: "Workspace" }).click();
    await button("Browse").click();
    await button("shop git").waitFor();
    assert.ok(await button("Use this folder").isDisabled());
    await screenshots(page, "workspace-browse", { fullPage: false });
    await button("shop git").click();
    await button("Use this folder").click();
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    await page.getByLabel("Exclude").fill("plans");

    await button("Inspect").click();
    await button("Attach terms.rtf").click();
    await page.getByText("attached", { exact: true }).waitFor();
    assert.match(
      await page.getByRole("dialog").innerText(),
      /uncommitted work.*\.env\s+plans\/.*holds/s,
    );
    await assertAccessible(page);
    await screenshots(page, "workspace-inspect", { fullPage: false });
    await button("Close").click();

    await page.getByLabel("Brief").fill("Mind the discount.");
    await page.getByLabel("Playbook").selectOption("bugs");
    await page.getByLabel("Playbook").selectOption("changes");
    const brief = await page.getByLabel("Brief").inputValue();
    assert.match(brief, /^Mind the discount\.\n\nReview the change/);
    assert.doesNotMatch(brief, /Find the bugs/);
    await assertAccessible(page);
    await screenshots(page, "workspace-composer");
    await button("Start the meeting").click();

    const verdict = page.getByRole("region", { name: "Verdict" });
    await verdict.getByRole("heading", { name: "2 findings, 1 blocking" }).waitFor();
    const findings = page.getByRole("region", { name: "The change" });
    await findings.waitFor();
    assert.match(
      await findings.innerText(),
      /low.*cart\.js:3.*moved from line 30.*high.*cart\.js:4.*verified/s,
    );
    assert.match(
      await page.getByRole("region", { name: "Set aside" }).innerText(),
      /medium.*not found/s,
    );
    assert.equal((await findings.locator(".marked td").last().innerText()).trim(), BUG);
    await page.getByText("The tax rules").first().waitFor();
    assert.match(council.provider.requests[0].text, /Refunds take ten days/);
    await page.locator("summary", { hasText: council.repo.git("rev-parse", "--short=7", "HEAD") })
      .click();
    await Promise.all([page.waitForEvent("download"), button("Diff as reviewed").click()]);
    await assertAccessible(page);
    await screenshots(page, "workspace-findings");

    await page.goto("/");
    await page.locator("summary", { hasText: "Workspace" }).click();
    await page.getByRole("group", { name: "Recent folders" }).getByText("shop").click();
    assert.equal(await page.getByLabel("Folder", { exact: true }).inputValue(), council.repo.path);
  },
  SANDBOX,
);

browserTest("a clone becomes the workspace, and a failed one says why", async () => {
  await using served = await scratchFolder();
  makeRepo(join(served.path, "team/till")).git("branch", "next");
  await using server = await startGitServer(served.path);
  await using council = await reviewing(undefined, { env: server.env });
  await using app = await openApp(council.moot, { expected: [/status of 503/] });
  const { page } = app;
  await page.locator("summary", { hasText: "Workspace" }).click();
  await page.getByRole("button", { name: "Clone" }).click();
  await page.getByLabel("Address").fill(`${server.url}/team/none`);
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("not found").waitFor();
  await page.getByLabel("Address").fill(`${server.url}/team/till`);
  await page.keyboard.press("Enter");
  await page.getByText("till · read-only").waitFor();

  const folder = page.getByLabel("Folder", { exact: true });
  const restrictions = async () => [
    await page.getByLabel("Exclude").inputValue(),
    await page.getByLabel("No shell").isChecked(),
    await page.getByLabel("Level").inputValue(),
  ];
  async function cloneAgain() {
    await page.getByRole("button", { name: "Clone" }).click();
    await page.getByLabel("Address").fill(`${server.url}/team/till`);
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  await page.getByLabel("Exclude").fill("plans");
  await page.getByLabel("No shell").check();
  await page.getByLabel("Level").selectOption("workspace-write");
  await cloneAgain();
  assert.deepEqual(await restrictions(), ["plans", true, "workspace-write"]);
  await folder.fill(council.repo.path);
  await cloneAgain();
  assert.deepEqual(await restrictions(), ["plans", true, "read-only"]);
  await folder.fill("");
  await page.getByText("Give members a folder").waitFor();
  await folder.fill(council.repo.path);
  assert.deepEqual(await restrictions(), ["plans", true, "read-only"]);
  await page.getByRole("button", { name: "Clone" }).click();
  await page.getByLabel("Address").fill(`${server.url}/team/till`);
  await page.getByLabel("Branch").fill("next");
  await screenshots(page, "clone", { fullPage: false });
  await page.keyboard.press("Enter");
  await page.getByText("till@next · read-only").waitFor();
  await page.getByLabel("Level").selectOption("talk");
  await page.getByText("still sent the diff under review").waitFor();
});
