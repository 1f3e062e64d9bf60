import assert from "node:assert/strict";
import { NOTHING_LIVE } from "../../src/contract/live.ts";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { keptRecords } from "../releases/records.ts";
import { BUG, finding, readingFirst, reviewing } from "../workspace/reviewing.ts";
import { SANDBOX } from "../workspace/support.ts";
import {
  assertFitsPhone,
  assertShows,
  awaitVerdict,
  button,
  holding,
  verdictOn,
} from "./chamber.ts";

const region = (page, name) => page.getByRole("region", { name, exact: true });
const link = (scope, name) => scope.getByRole("link", { name, exact: true });
const cardIds = (scope) =>
  scope.locator(".finding").evaluateAll((cards) => cards.map(({ id }) => id));
const lineAbove = (card) =>
  card.evaluate((card) =>
    [...card.closest("tr").previousElementSibling.cells].map((cell) => cell.textContent.trim())
  );
const hasFocus = (page, id) => page.waitForFunction((id) => document.activeElement.id === id, id);

/** Member A finds these, and member B confirms whatever it is asked about. */
const finds = (findings) => ({ step, seat, text }) => {
  if (step === "opening") return reply("I read it.", { findings: seat === "A" ? findings : [] });
  if (step !== "floor") return undefined;
  const ids = text.match(/^Rule on: (.*)/m)?.[1].match(/f\d+/g) ?? [];
  const rulings = ids.map((finding) => ({ finding, ruling: "confirm", reason: "I see it too." }));
  return reply("I checked.", { rulings });
};

browserTest("the demo review shows each finding with all that stands behind it", async () => {
  await using moot = await inProcessMoot();
  await using app = await openApp(moot);
  const { page } = app;
  await button(page, "Play a review").waitFor();
  await screenshots(page, "review-welcome");
  await button(page, "Play a review").click();
  await awaitVerdict(page, "2 findings, 1 blocking");
  await page.getByText("Scripted demo: no model took part", { exact: true }).waitFor();
  assert.equal(await page.getByRole("button", { name: /^Fix/ }).count(), 0);

  const proved = page.locator("#f1");
  await assertShows(proved, /high, blocking\s*reproduced/, /With the change: exit 1/);
  await assertShows(proved, /Without it: exit 0/, /Expected 7 backups, found 6/);
  await assertShows(proved, /Found blind.*Builder.*Pragmatist/, /Skeptic\s*confirms/);
  assert.deepEqual((await lineAbove(proved)).slice(0, 3), ["", "9", "+"]);
  assert.deepEqual((await lineAbove(page.locator("#f2"))).slice(0, 3), ["9", "", "−"]);
  await assertShows(region(page, "Set aside"), /withdrawn.*I withdraw it.*Builder\s*refutes/s);
  await assertAccessible(page);
  await assertFitsPhone(page);
  await screenshots(page, "review");

  const chip = (group, name) =>
    page.getByRole("group", { name: group }).getByRole("button", { name });
  await chip("Severity", "high").click();
  assert.deepEqual(await cardIds(page), ["f1", "f4"]);
  await chip("Status", "withdrawn").press("Enter");
  assert.deepEqual(await cardIds(page), ["f4"]);
  await button(page, "Show all").click();
  await chip("Found by", "Pragmatist").click();
  assert.deepEqual(await cardIds(page), ["f1", "f4"]);
  await verdictOn(page).getByRole("link", { name: /corrupt copy/ }).press("Enter");
  await hasFocus(page, "f2");

  await link(page, "Transcript").click();
  await assertShows(page.locator("#e4"), /f4 The script aborts.*refutes.*supplies a default/);
  await assertShows(page.locator("#e7"), /Withdraws\s*f4/);
  assert.doesNotMatch(await page.getByRole("main").innerText(), /stance change|Drafter|concedes/);
  await assertAccessible(page);
  await screenshots(page, "review-transcript");
  await link(page.locator("#e3"), "f3").click();
  await hasFocus(page, "f1");
  await link(proved, "e1").click();
  await hasFocus(page, "e1");
  await page.goBack();
  await hasFocus(page, "f1");
  await page.reload();
  await hasFocus(page, "f1");
}, SANDBOX);

browserTest("a review is followed live, keeps text as text, and leads to a fix", async () => {
  const trap = '<img src="/trap" onerror="alert(1)">';
  const findings = [
    {
      ...finding(`Too much off ${trap}`, "medium", 4, BUG),
      why: `${trap} ![x](/trap)`,
      proof: { files: [], command: `echo '${trap}'` },
    },
    finding("The tax is stale", "low", 1, "export const tax = 0.2;", "src/tax.js"),
  ];
  const held = holding(finds(findings), ({ step }) => step === "floor");
  await using council = await reviewing(held.script);
  using _ = { [Symbol.dispose]: held.release };
  council.repo.write({ "src/tax.js": "export const tax = 0.2;\n" });
  council.repo.git("add", "src/tax.js");
  council.repo.git("commit", "--message", "Add the tax");
  council.repo.write({ "package-lock.json": "{}\n" });
  const { id } = await council.run("review", "--no-wait", "--floor", "auto", "--no-shell");
  await using app = await openApp(council.moot, { path: `/meetings/${id}` });
  const { page } = app;
  await assertShows(region(page, "So far"), /2 findings.*so far.*Bo\s*Examining f1 and f2/);
  await assertShows(page.locator("[aria-current=step]"), "Examination");
  await assertShows(page.locator("#f1"), /unconfirmed.*Not run/);
  await assertAccessible(page);
  await screenshots(page, "review-live");
  held.release();

  await awaitVerdict(page, "2 findings, none blocking");
  assert.doesNotMatch(await page.locator("body").innerText(), /Approved|exit \d/);
  assert.equal(await page.locator("main img").count(), 0);
  await assertShows(page.locator("#f1 h3"), trap);
  assert.deepEqual(await cardIds(region(page, "Outside the diff")), ["f2"]);
  await assertShows(page.locator("#f2 mark"), "export const tax");
  const files = page.getByRole("navigation", { name: "Files" });
  await files.getByRole("img", { name: "Read by Ada and Bo" }).waitFor();
  await assertShows(files, /1 read, 1 skipped.*package-lock\.json\s*Skipped: .*lock/);

  await button(page, "Fix all").click();
  await page.getByRole("dialog", { name: "Fix f1 and f2" }).waitFor();
  await page.keyboard.press("Escape");
  await button(page, "Fix f2").click();
  await assertAccessible(page);
  await screenshots(page, "review-fix", { fullPage: false });
  await button(page, "Start the fix").click();
  await page.waitForURL(({ pathname }) => !pathname.includes(id));
  const fix = await (await council.moot.fetch(`/api${new URL(page.url()).pathname}`)).json();
  assert.match(JSON.stringify(fix), /The tax is stale/);
  assert.doesNotMatch(JSON.stringify(fix), /Too much off/);
}, SANDBOX);

browserTest("a large change is drawn on demand, with a finding deep in its last file", async () => {
  const rows = (name, length) =>
    Array.from({ length }, (_, at) => `export const ${name}${at + 1} = ${at};\n`).join("");
  const deep = finding("A deep fault", "high", 2500, "export const z2500 = 2499;", "z.js");
  await using council = await reviewing(finds([deep]));
  const { repo } = council;
  const old = `${"a long way down/".repeat(9)}first.js`;
  repo.commit({ [old]: rows("r", 3) });
  repo.git("mv", old, "moved.js");
  repo.write({ "z.js": rows("z", 3000) });
  for (let at = 100; at < 350; at++) repo.write({ [`lib/${at}.js`]: rows(`v${at}_`, 10) });
  const { id } = await council.review("--no-shell");
  await using app = await openApp(council.moot, { path: `/meetings/${id}` });
  const { page } = app;
  assert.equal((await lineAbove(page.locator("#f1")))[1], "2500");
  assert.ok(await page.locator(".diff-lines tr").count() < 700);
  await screenshots(page, "review-large");
  await page.getByRole("table", { name: "Changes in z.js" }).getByRole("button").last().click();
  await page.getByText("z3000 =").waitFor();

  const files = page.getByRole("navigation", { name: "Files" });
  await files.getByRole("button", { name: "Show more" }).click();
  await link(files, "lib/349.js").click();
  await page.getByText("v349_10 =").waitFor();
  await link(files, "moved.js").click();
  await page.setViewportSize({ width: 390, height: 844 });
  const name = await region(page, "The change").getByText("moved.js").boundingBox();
  assert.ok(name.width > name.height, "The name runs down the page");
  await assertFitsPhone(page);
});

browserTest("an incomplete review says so first, and a folder's shows its findings", async () => {
  const script = finds([finding("The discount is wrong", "low", 4, BUG)]);
  await using council = await reviewing(readingFirst(["src/cart.js"], script));
  const whole = await council.review("--playbook", "bugs", "--no-shell");
  await using app = await openApp(council.moot, { path: `/meetings/${whole.id}` });
  const { page } = app;
  await awaitVerdict(page, "1 finding, none blocking");
  await assertShows(region(page, "Findings").locator("mark"), BUG);
  await assertShows(page.getByRole("navigation", { name: "Files" }), /src\/cart\.js\s*Read by/);
  await assertAccessible(page);
  await screenshots(page, "review-folder");

  council.repo.commit({});
  council.repo.write({ "package-lock.json": "{}\n" });
  await page.goto(`/meetings/${(await council.review("--no-shell")).id}`);
  await verdictOn(page).getByRole("heading", { name: /^Incomplete review: / }).waitFor();
  await screenshots(page, "review-incomplete");
});

browserTest("a review of release 0.1.0 shows its findings, even without its diff", async () => {
  const { record } = keptRecords("0.1.0")["a review with findings"];
  const events = record.trim().split("\n").map((line) => JSON.parse(line)).filter(({ event }) =>
    event
  );
  const message = (name, data) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;
  await using moot = await inProcessMoot();
  await using app = await openApp(moot, { expected: [/Failed to load resource/] });
  const { page } = app;
  // The release's data folder has no review, so the page is handed the events of a kept record.
  const body = events.map((event) => message("log", event)).join("") +
    message("live", NOTHING_LIVE);
  await page.routeWebSocket(/\/events/, (socket) => socket.close());
  await page.route("**/events*", (route) => route.abort("aborted"));
  await page.route("**/events*", (route) => route.fulfill({ body }), { times: 1 });
  await page.goto(`/meetings/${events[0].event.id}`);
  await awaitVerdict(page, "3 findings, 1 blocking");
  await assertShows(region(page, "Findings"), /unconfirmed.*taken a hundred times/s);
  await assertShows(page.getByRole("navigation", { name: "Files" }), "no note of who read what");
  await screenshots(page, "review-0.1.0");
});
