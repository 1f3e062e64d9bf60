import assert from "node:assert/strict";
import { connect } from "../e2e/providers/support.ts";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";

browserTest("a meeting's page shows a failed call's request and reply, as text", async () => {
  const refusal = { status: 400, headers: { "x-request-id": "req_77" }, body: "No <b>bold</b>." };
  await using provider = startFakeProvider(({ model }) => model === "bad" && refusal);
  await using moot = await inProcessMoot();
  const at = { kind: "vllm", baseUrl: provider.baseUrl("vllm") };
  for (const name of ["good", "bad"]) await connect(moot, name, at);
  const { id } = await moot.json(["ask", "Which database?", "--members", "good,bad"]);
  await using app = await openApp(moot, { path: `/meetings/${id}` });
  const { page } = app;
  await page.getByRole("button", { name: "Requests and replies" }).click();
  const call = page.getByRole("dialog").locator("details", { hasText: "failed (400)" });
  for (const name of ["bad: opening", "Reply 1"]) await call.getByText(name).click();
  assert.match(await call.locator("pre").innerText(), /^HTTP 400\n[^]*req_77[^]*No <b>bold<\/b>/);
  await screenshots(page, "calls", { fullPage: false });
  await call.getByText("Request 1").click();
  await call.getByText(/authorization: \[hidden][^]*Which database/).waitFor();
  await assertAccessible(page);

  await page.goto("/connections");
  await page.getByRole("listitem").filter({ hasText: "bad" }).getByRole("button", { name: "Test" })
    .click();
  const button = page.getByRole("button", { name: "Requests and replies" });
  await button.waitFor();
  await screenshots(page, "calls-test");
  await button.click();
  await page.getByRole("dialog").getByText("bad: test").waitFor();
});
