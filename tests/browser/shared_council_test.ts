import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Buffer } from "node:buffer";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";

browserTest("a newcomer imports a council, and exports it again", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  await using app = await openApp(moot, { path: "/connections", expected: [/status of 4\d\d/] });
  const { page } = app;
  const click = (name) => page.getByRole("button", { name, exact: true }).click();
  const baseUrl = provider.baseUrl("compatible");
  const connections = [{ name: "Ada", type: "compatible", model: "model-a", baseUrl }];
  const members = [{ connection: "Ada" }, { connection: "Ada" }];
  const buffer = Buffer.from(
    JSON.stringify({ mootCouncil: 1, name: "Team", members, connections }),
  );

  await click("Import a council");
  await page.getByLabel("File").setInputFiles({
    name: "team.json",
    mimeType: "text/plain",
    buffer,
  });
  await assertAccessible(page);
  await screenshots(page, "council-import", { fullPage: false });
  await click("Import");
  await page.getByText(`This adds connections to ${baseUrl}`).waitFor();
  await click("Add");
  await click("More for Team");
  await screenshots(page, "council-imported");
  const saved = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Export" }).click();
  const exported = JSON.parse(readFileSync(await (await saved).path(), "utf8"));
  assert.deepEqual(exported.connections, connections);
});
