import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { holding } from "./chamber.ts";

const KEY = "tagged-browser-key-31e8";
const exact = { exact: true };
const click = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

async function choose(page, subject, item) {
  await click(page, `More for ${subject}`);
  await page.getByRole("menuitem", { name: item }).click();
}

browserTest("connections are added, tested and saved, and their council is seated", async () => {
  const refused = ({ headers }) =>
    headers.authorization === `Bearer ${KEY}` ? undefined : { status: 401 };
  await using provider = startFakeProvider(refused, { onList: refused });
  await using moot = await inProcessMoot();
  await using app = await openApp(moot, { path: "/connections", expected: [/status of 409/] });
  const { page } = app;
  const dialog = page.getByRole("dialog");
  await page.getByText("Start with what is at hand").waitFor();
  await screenshots(page, "connections-empty");

  await click(page, "Add a connection");
  await dialog.getByLabel("Provider").selectOption("compatible");
  await dialog.getByLabel("Base URL").fill(provider.baseUrl("vllm"));
  await dialog.getByLabel("Key", exact).fill("wrong");
  await dialog.getByLabel("Model", exact).fill("large");
  await click(dialog, "Test connection");
  await dialog.getByText("Failed: Key").waitFor();
  await dialog.getByLabel("Key", exact).fill(KEY);
  await dialog.getByLabel("Model", exact).focus();
  await dialog.getByRole("button", { name: /fake-large/ }).click();
  await dialog.getByLabel("Name").fill("<b>Big</b>");
  await dialog.getByLabel("Perspective").fill("skeptic");
  await click(dialog, "Test connection");
  await dialog.getByText("Passed: Reply").waitFor();
  assert.deepEqual(await (await moot.fetch("/api/connections")).json(), []);
  await dialog.getByText("More", exact).click();
  await dialog.getByLabel("Effort").selectOption("low");
  await dialog.getByLabel("Effort").scrollIntoViewIfNeeded();
  await assertAccessible(page);
  await screenshots(page, "connections-dialog", { fullPage: false });
  await click(dialog, "Save");
  await dialog.waitFor({ state: "detached" });
  assert.equal((await (await moot.fetch("/api/connections")).json())[0].effort, "low");

  await choose(page, "<b>Big</b>", "Add another model");
  await dialog.getByLabel("Model", exact).fill("fake-unlisted");
  await click(dialog, "Save");
  await page.getByText("fake-unlisted is not listed").waitFor();
  await choose(page, "fake-unlisted", "Edit");
  await dialog.getByLabel("Name").fill("Small");
  await dialog.getByLabel("Model", exact).fill("fake-small");
  await click(dialog, "Save");
  await click(page, "Test Small");
  await page.getByText("fake-small answered").waitFor();

  await click(page, "New council");
  await dialog.getByLabel("Name").fill("Trio");
  await click(dialog, "Add a member");
  await dialog.getByLabel("Perspective of member C").selectOption("Editor");
  await screenshots(page, "councils-new", { fullPage: false });
  await click(dialog, "Save");
  await page.getByRole("button", { name: "Seat Trio" }).waitFor();
  await click(page, "Run the check-up");
  await page.getByText("lists fake-small").waitFor();
  await assertAccessible(page);
  await screenshots(page, "connections");
  assert(!(await page.content()).includes(KEY));

  await page.getByRole("link", { name: "Hold a meeting" }).click();
  await page.getByLabel("Saved council").selectOption("Trio");
  await page.getByLabel("Member C", exact).waitFor();
  await page.getByLabel("Brief").fill("SQLite or Postgres?");
  await screenshots(page, "councils-picker");
  await click(page, "Start the meeting");
  await click(page, "Save as a council");
  await dialog.getByLabel("Name").fill("trio");
  await click(dialog, "cycles");
  await dialog.getByLabel("Make it the default").check();
  await screenshots(page, "councils-save", { fullPage: false });
  await click(dialog, "Save");
  await click(page, "Replace");
  // In this case of letter, as the notice of the first saving may still be showing.
  await page.getByText(/Saved the council trio/).first().waitFor();

  const [council] = await (await moot.fetch("/api/councils")).json();
  assert.deepEqual(council.members.map(({ perspective }) => perspective), [
    "Skeptic",
    "",
    "Editor",
  ]);
  assert.deepEqual([council.default, council.settings.floor, council.settings.cycles], [
    true,
    "auto",
    undefined,
  ]);
  assert.equal(provider.requests.filter(({ step }) => step === "opening").length, 3);
});

browserTest("a council is saved from the form, renamed, and shows a removed member", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider);
  await seatMembers(moot, provider, { count: 1, type: "openai", name: "Keyless", key: undefined });
  await using app = await openApp(moot);
  const { page } = app;
  const dialog = page.getByRole("dialog");
  await click(page, "Remove member A");
  await click(page, "Save council");
  await dialog.getByLabel("Name").fill("Pair");
  await click(dialog, "Save");
  await page.getByLabel("Saved council").waitFor();

  await page.getByRole("link", { name: "Connections" }).click();
  await page.getByText('There is no key for "Keyless"').waitFor();
  await choose(page, "Pair", "Edit");
  await dialog.getByLabel("Name", { exact: true }).fill("Duo");
  await click(dialog, "Save");
  await choose(page, "Cy", "Remove");
  await click(dialog, "Remove");
  await page.getByText("Removed: Cy").waitFor();
  await screenshots(page, "connections-problems");
  const [{ name, names }] = await (await moot.fetch("/api/councils")).json();
  assert.deepEqual([name, names], ["Duo", ["Bo", "Cy"]]);
});

browserTest("a busy button keeps the focus, and ignores a second press", async () => {
  const call = holding(() => "OK", () => true);
  await using provider = startFakeProvider(call.script);
  await using moot = await inProcessMoot();
  using _ = { [Symbol.dispose]: call.release };
  await seatMembers(moot, provider, { count: 1 });
  await using app = await openApp(moot, { path: "/connections" });
  const { page } = app;
  await page.getByRole("button", { name: "Test Ada" }).press("Enter");
  await call.reached;
  await page.getByRole("button", { name: "Test Ada", disabled: true }).waitFor();
  await page.keyboard.press("Enter");
  call.release();
  await page.getByText('answered "OK"').waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Test Ada");
  assert.equal(provider.requests.length, 1);
});
