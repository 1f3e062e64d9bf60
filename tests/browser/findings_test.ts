import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { finding, reporting, reviewing } from "../workspace/reviewing.ts";

browserTest("the page and exports give a member's own quote, and mark a deleted line", async () => {
  const quote = "return  price * quantity - discount;";
  await using council = await reviewing(
    reporting([finding("The plain discount is gone", "high", null, quote, "`b/src/cart.js:4`")]),
  );
  const { id, findings: [{ file, line, evidence, deleted }] } = await council.review("--no-shell");
  assert.deepEqual([file, line, evidence, deleted], ["src/cart.js", 4, "verified", true]);
  const exported = async (format) =>
    (await council.moot.run(["export", id, "--format", format])).stdout;
  assert.match(
    await exported("markdown"),
    /cart\.js:4.*Quote \(deleted by the change\): “return +price/s,
  );
  const [{ message, locations }] = JSON.parse(await exported("sarif")).runs[0].results;
  assert.ok(message.text.includes("deleted") && message.text.includes(quote));
  assert.deepEqual(locations[0].physicalLocation, {
    artifactLocation: { uri: "src/cart.js", uriBaseId: "WORKSPACE" },
    region: { startLine: 3 },
  });

  await using app = await openApp(council.moot);
  await app.page.goto(`/meetings/${id}`);
  const diff = app.page.getByRole("table", { name: "Changes in src/cart.js" });
  await diff.getByText("verified, a deleted line").waitFor();
  assert.equal(
    await diff.locator(".marked").textContent(),
    "4−  return price * quantity - discount;",
  );
  await diff.getByText("As quoted").click();
  assert.equal(await diff.locator("pre").textContent(), quote);
  await assertAccessible(app.page);
  await screenshots(app.page, "deleted-line");
});
