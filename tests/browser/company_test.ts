import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

const TOKEN = "gate-7f3a91c2e8";
const click = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

browserTest("a failed test takes Ready away, and a header brings it back", async () => {
  await using provider = startFakeProvider(({ headers }) =>
    headers["x-gate"] === TOKEN ? undefined : { status: 403 }
  );
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { count: 1, headers: { "X-Old": "1", "X-Team": "blue" } });
  await using app = await openApp(moot, { path: "/connections" });
  const { page } = app;
  const dialog = page.getByRole("dialog");
  await click(page, "Test Ada");
  await page.getByText("Not ready", { exact: true }).waitFor();
  await page.getByText("Failed: Key").waitFor();

  await click(page, "Edit Ada");
  await dialog.getByText("x-old, x-team").click();
  await click(dialog, "Remove header 1");
  await click(dialog, "Add a header");
  await dialog.getByLabel("Name of header 2").fill("X Gate");
  await dialog.getByLabel("Value of header 2").fill(TOKEN);
  await click(dialog, "Save");
  await dialog.getByText("A header's name is one word").waitFor();
  await dialog.getByLabel("Name of header 2").fill("X-Gate");
  await assertAccessible(page);
  await screenshots(page, "connection-headers");
  await click(dialog, "Save");
  await page.getByText("Ready", { exact: true }).waitFor();
  assert.equal(await page.getByText("Failed: Key").count(), 0);

  await click(page, "Test Ada");
  await page.getByText("Passed: Reply").waitFor();
  const { headers } = provider.requests.at(-1);
  assert.deepEqual([headers["x-old"], headers["x-team"]], [undefined, "blue"]);
  assert(!(await page.content()).includes(TOKEN));
});
