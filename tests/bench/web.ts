// How soon streamed words show, how fast the largest meeting opens, and the app's size.
import { firstPageSize, openChamber, SIZE_LIMIT } from "../browser/chamber.ts";
import { openApp } from "../support/browser.ts";
import { agreeable, quoteFrom, reply } from "../support/fake_provider/mod.ts";
import { scratchMoot, until } from "../support/moot.ts";
import { finding, reviewing } from "../workspace/reviewing.ts";
import { percentile } from "./support.ts";

const median = (values) => percentile(values, 0.5);

const row = (measure, ms, target) => ({
  measure,
  value: `${ms.toFixed(0)} ms`,
  target: `under ${target} ms`,
  met: ms < target,
});

/** Runs in the page. `painted(test)` gives the time just after the first frame in which it holds. */
function watchPaints() {
  globalThis.painted = (test) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!test()) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
}

/** Each opening sends its first words on cue and never ends, so only streaming can show them. */
async function firstWords() {
  const cues = new Map();
  const script = async ({ seat }) => {
    await new Promise((cue) => cues.set(seat, cue));
    // The last word of a stream is held back, in case it is the start of a secret.
    return { text: `First words of ${seat} and more`, hang: true };
  };
  await using chamber = await openChamber(script, { seats: 8, makeMoot: scratchMoot });
  await using app = await openApp(chamber.moot, await chamber.convene());
  const { page } = app;
  await page.getByText("Thinking").nth(7).waitFor();
  await until(() => cues.size === 8, "the openings");
  await page.evaluate(watchPaints);
  const delays = [];
  for (const [seat, cue] of cues) {
    await page.evaluate((words) => {
      globalThis.shown = painted(() => document.body.textContent.includes(words));
    }, `First words of ${seat}`);
    await page.waitForTimeout(200);
    const sent = Date.now();
    cue();
    delays.push(await page.evaluate(() => shown) - sent);
  }
  return median(delays);
}

const SENTENCE = "A **queue** of short writes clears in under a second, if `busy_timeout` is set. ";
const speech = (words) => `${SENTENCE.repeat(words / 45)}\n\n`.repeat(3);

/** Every turn raises a new objection, so the floor neither agrees nor stalls. */
function quarrel(request) {
  const { step, seat, cycle, entries } = request;
  if (step !== "floor") {
    return speech({ opening: 350, draft: 600, ballot: 60 }[step]) + agreeable(request);
  }
  const answers = quoteFrom(entries.at(-1));
  const objections = [{
    entry: answers.entry,
    claim: answers.quote,
    condition: `Measure it, run ${cycle}.`,
  }];
  return reply(`Member ${seat} is still in doubt in cycle ${cycle}. ${speech(220)}`, {
    stance: "disagree",
    answers,
    objections,
  });
}

async function opening() {
  await using chamber = await openChamber(quarrel, { seats: 8, makeMoot: scratchMoot });
  const { id, path } = await chamber.convene({ cycles: 8, floor: "rounds" });
  await chamber.closed(id);
  const { metrics } = await chamber.result(id);
  if (metrics.floorTurns !== 64) throw new Error(`Only ${metrics.floorTurns} turns were taken.`);
  await using app = await openApp(chamber.moot);
  const { page } = app;
  await page.addInitScript(watchPaints);
  await page.addInitScript(() => {
    globalThis.shown = painted(() =>
      document.getElementById("verdict") && document.getElementById("e80")
    );
  });
  const clicks = [];
  const loads = [];
  for (let run = 0; run < 5; run++) {
    await page.goto("/settings");
    const link = page.locator(`a[href="${path}"]`);
    await link.waitFor();
    await page.waitForTimeout(300);
    clicks.push(
      await link.evaluate(async (link) => {
        const clicked = Date.now();
        link.click();
        return await shown - clicked;
      }),
    );
    await page.reload();
    loads.push(await page.evaluate(async () => await shown - performance.timeOrigin));
  }
  return { click: median(clicks), load: median(loads), size: await firstPageSize(page) };
}

/** 2 MB in 500 files, with a finding in the last. */
async function largeReview() {
  const line = (file, at) => `export const value${file}_${at} = compute(${at}, "some text");\n`;
  const source = (file) => Array.from({ length: 80 }, (_, at) => line(file, at)).join("");
  const findings = [finding("A fault", "high", 80, line(499, 79), "lib/499.js")];
  await using council = await reviewing(
    ({ step, text }) =>
      step === "opening" && text.includes("value499_79") ? reply("Read.", { findings }) : undefined,
    { makeMoot: scratchMoot },
  );
  for (let file = 0; file < 500; file++) council.repo.write({ [`lib/${file}.js`]: source(file) });
  const { id } = await council.review("--no-shell", "--yes");
  await using app = await openApp(council.moot, { path: `/meetings/${id}` });
  const { page } = app;
  await page.addInitScript(watchPaints);
  await page.addInitScript(() => {
    globalThis.shown = painted(() => document.querySelector(".diff-remarks"));
  });
  const loads = [];
  for (let run = 0; run < 5; run++) {
    await page.reload();
    loads.push(await page.evaluate(async () => await shown - performance.timeOrigin));
  }
  return median(loads);
}

export default async function () {
  const words = await firstWords();
  const { click, load, size } = await opening();
  return [
    row("First words painted, after the provider sends them", words, 50),
    row("A meeting of 8 members and 8 cycles opens from the history", click, 300),
    row("The same by its address, loading the app too", load, 1000),
    row("A review of a 2 MB change opens by its address", await largeReview(), 1000),
    {
      measure: "What the first page loads, gzipped",
      value: `${(size / 1000).toFixed(1)} KB`,
      target: "under 150 KB",
      met: size < SIZE_LIMIT,
    },
  ];
}
