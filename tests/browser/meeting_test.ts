import assert from "node:assert/strict";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable, argument, quoteFrom, reply } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import {
  assertFitsPhone,
  assertShows,
  awaitVerdict,
  button,
  entryIds,
  holding,
  openChamber,
  verdictOn,
} from "./chamber.ts";

browserTest("the page outlives a killed server, with nothing lost or doubled", async () => {
  const turn = holding(argument, ({ step, cycle }) => step === "floor" && cycle === 2);
  await using chamber = await openChamber(turn.script, { makeMoot: scratchMoot });
  const { moot } = chamber;
  const { id, path } = await chamber.convene();
  await using app = await openApp(moot, { path, expected: [/net::ERR_/] });
  const { page } = app;
  await turn.reached;
  await page.locator("#e6").waitFor();

  const { pid, url } = await moot.server();
  Deno.kill(pid, "SIGKILL");
  await page.getByText("Reconnecting…").waitFor();
  await screenshots(page, "reconnecting", { fullPage: false });
  turn.release();
  await moot.json(["list"], { env: { PORT: new URL(url).port } });

  await assertShows(page.locator(".dock"), "Interrupted");
  await button(page, "Resume").click();
  await awaitVerdict(page, "Approved");
  const { transcript } = await (await moot.fetch(`/api/meetings/${id}/export?format=json`)).json();
  assert.deepEqual(await entryIds(page), transcript.map(({ id }) => id));
  await assertShows(page.getByRole("navigation", { name: "History" }), "Approved");
});

browserTest("ballots stay sealed until all are in", async () => {
  const ballot = holding(argument, ({ step, seat }) => step === "ballot" && seat === "C");
  await using chamber = await openChamber(ballot.script);
  await using app = await openApp(chamber.moot, await chamber.convene({ revisions: 0 }));
  const { page } = app;
  await ballot.reached;
  await assertShows(page.locator(".stage", { hasText: "Vote 1" }), "Sealed", "Voting");
  assert.doesNotMatch(await page.getByRole("main").innerText(), /nobody has restored|never tested/);
  await assertAccessible(page);
  await screenshots(page, "sealed", { fullPage: false });

  ballot.release();
  await awaitVerdict(page, "Objections remain");
  await assertShows(verdictOn(page), "1 of 2 approved, 1 objected");
  await assertShows(
    verdictOn(page).locator(".dissent"),
    "Birch",
    "Say how often a restore is tested.",
  );
  await screenshots(page, "dissent");

  await button(page, "Another revision").click();
  await button(page.getByRole("dialog"), "Resume").click();
  await awaitVerdict(page, "Approved");
});

const MARKUP = [
  "<script>window.ran = true</script> <img src=x onerror='window.ran = true'>",
  "<a href='javascript:window.ran = true'>raw</a> [script](javascript:window.ran=true)",
  "![pixel](https://tracker.invalid/pixel.png) [local](/api/server) [data](data:text/html,hi)",
  "<iframe src='https://tracker.invalid'></iframe> <style>body { display: none }</style>",
  "# A heading\n\n| a | b |\n|--:|---|\n| **bold** | `<b>` |\n\n```html\n<b>code</b>\n```",
  "x".repeat(400),
].join("\n\n");

function markupEverywhere({ step, entries }) {
  const objections = [{ entry: "<i>e9</i>", claim: MARKUP, condition: MARKUP }];
  const fields = {
    opening: { assumptions: [MARKUP], risk: MARKUP, criteria: [MARKUP] },
    floor: { stance: "disagree", answers: quoteFrom(entries[0]), objections, settle: MARKUP },
    draft: {},
    ballot: { vote: "object", reason: MARKUP, objections },
  };
  const sources = [{ url: "javascript:window.ran=true", title: "<b>source</b>" }];
  return { text: reply(MARKUP, fields[step]), sources };
}

browserTest("HTML, scripts and images in a brief or a reply are inert", async () => {
  await using chamber = await openChamber(markupEverywhere, { seats: 2 });
  const { path } = await chamber.convene({ cycles: 1, revisions: 0, research: true }, MARKUP);
  await using app = await openApp(chamber.moot, { path });
  const { page } = app;
  await awaitVerdict(page, "Objections remain");

  const opening = page.locator("#e1 > .prose");
  await assertShows(opening, "<script>window.ran = true</script>");
  assert.deepEqual(await opening.locator("td > *").allTextContents(), ["bold", "<b>"]);
  assert.equal(await page.locator("body :is(script, img, iframe, style, i)").count(), 0);
  assert.equal(await page.locator("h1").count(), 1);
  const links = await page.locator("main a[href]").evaluateAll((all) =>
    all.map((link) => link.getAttribute("href"))
  );
  assert.deepEqual([...new Set(links.filter((href) => !href.startsWith("#")))], [
    "https://tracker.invalid/pixel.png",
  ]);
  assert.equal(await page.evaluate(() => globalThis.ran), undefined);
  await assertFitsPhone(page);
});

browserTest("a turn shows its sources, and usage shows cost and what the cache saved", async () => {
  const sources = [{ url: "https://www.sqlite.org/wal.html", title: "Write-Ahead Logging" }];
  const usage = { input: 10_000, cachedInput: 8000, output: 1000 };
  const script = (request) =>
    request.step === "ballot" && request.seat === "C"
      ? { status: 401 }
      : { text: agreeable(request), usage, sources: request.step === "opening" ? sources : [] };
  await using chamber = await openChamber(script);
  await using app = await openApp(chamber.moot, await chamber.convene({ research: true }));
  const { page } = app;
  await awaitVerdict(page, "Verification incomplete");
  await assertShows(
    verdictOn(page),
    "1 missing",
    "Cedar's ballot is missing",
    "no deliberation occurred",
  );

  await page.locator("#e1").getByText("1 source").click();
  const link = page.locator("#e1").getByRole("link", { name: "Write-Ahead Logging" });
  assert.equal(await link.getAttribute("href"), sources[0].url);
  // Eight calls were answered, each reading 8,000 tokens at $2.70 a million less.
  await assertShows(page.locator(".usage"), "80K in, 8K out", "64K of the input, saved $0.17");
  await assertAccessible(page);
  await screenshots(page, "research");
});

browserTest("links land on their entry and passage in a long record", async () => {
  const STEP = "2. Take a **nightly** copy of the file";
  const script = (request) => {
    const plan = `The plan:\n\n1. Start small\n${STEP}\n\n`;
    if (request.step !== "floor") return plan + agreeable(request);
    return reply(plan.repeat(3), { stance: "disagree", answers: { entry: "e5", quote: STEP } });
  };
  await using chamber = await openChamber(script, { seats: 8 });
  const { id, path } = await chamber.convene({ cycles: 3, floor: "rounds" });
  await chamber.closed(id);
  await using app = await openApp(chamber.moot);
  const { page } = app;
  const inView = (selector) =>
    page.waitForFunction((selector) => {
      const top = document.querySelector(selector)?.getBoundingClientRect().top;
      return top > 56 && top < innerHeight * 0.6;
    }, selector);

  await page.goto(`${path}#e20`);
  await inView(".record.long #e20");
  await page.locator("#e20 a.quote").click();
  await inView("#e5 mark");
  assert.equal(
    (await page.locator("#e5 li mark").allTextContents()).join(""),
    "Take a nightly copy of the file",
  );
  await page.goBack();
  await inView("#e20");
});
