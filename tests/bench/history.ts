// One history at 100 meetings of 60 KB and again at 10,000. It takes minutes, and 4 GB of disk.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { figuresOf } from "../../src/history/stats/figures.ts";
import { runProcess } from "../../src/host/process.ts";
import { outlineOf, passagesOf, replay } from "../../src/rules/procedures.ts";
import { newId } from "../../src/store/store.ts";
import { append, openHistory } from "../store/support.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { answer, hold, watchLog } from "../support/history.ts";
import { ROOT, scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { medianTime, percentile, timed } from "./support.ts";

const FEW = 100;
const MANY = 10_000;
const MEETING_LENGTH = 60_000;

let seed = 1;
const random = () => (seed = seed * 48271 % 0x7fffffff) / 0x7fffffff;
const median = (values) => percentile(values, 0.5);

// Real words, then a long tail spliced from them: rare words made of common runs are the hard case.
const sources = ["LICENSE", "data/demo/meeting.json", "docs/history.md"];
const real = Object.entries(Object.groupBy(
  sources.flatMap((path) => readFileSync(join(ROOT, path), "utf8").match(/[a-z]+/gi)),
  (word) => word.toLowerCase(),
)).sort((a, b) => b[1].length - a[1].length).map(([word]) => word);
const anyReal = () => real[Math.floor(random() * real.length)];
const coin = () => anyReal().slice(0, 4) + anyReal().slice(-4);
const WORDS = [...real, ...Array.from({ length: 30_000 }, coin)];

/** Words by Zipf's law. */
function prose(length) {
  let text = "";
  while (text.length < length) text += ` ${WORDS[Math.floor(WORDS.length ** random()) - 1]}`;
  return `${text} —`;
}

const SEARCHES = [
  ...["e", "qz", "the", "東京", WORDS[300], WORDS.at(-1), `${WORDS[900]} ${WORDS.at(-2)}`],
  ...Array.from({ length: 4 }, coin),
  ...['"of the"', '"of the the and to"', `the and ${coin()}`, "ation", "stater", "erin"],
];

/** Stores copies of a real meeting's log, each with prose of its own. */
async function grow(dataDir, template, count) {
  const { store, catalog, search, close } = await openHistory(dataDir, async (id) => {
    const log = await store.openLog(id);
    return passagesOf(replay(await log.read().finally(() => log.close())));
  });
  const room = MEETING_LENGTH -
    passagesOf(replay(template)).map(({ text }) => text).join("").length;
  const each = room / template.filter(({ event }) => event.type === "replied").length;
  while (catalog.all().length < count) {
    const id = newId();
    const events = template.map(({ event }) =>
      event.type === "replied"
        ? { ...event, prose: event.prose + prose(each) }
        : { ...event, ...event.type === "convened" && { id, brief: prose(300) } }
    );
    const log = await store.openLog(id, { create: true });
    const logged = await append(log, events, Date.now());
    const state = replay(logged);
    await catalog.put(outlineOf(state));
    const figures = JSON.stringify(figuresOf(state, logged));
    await Deno.writeTextFile(join(catalog.folder(id), "figures.json"), figures);
    log.close();
  }
  await search.indexer.idle();
  await close();
}

async function measure(moot, meeting, arrivals) {
  const get = (route) => answer(moot.fetch(`/api/${route}`));
  const starts = [];
  for (let run = 0; run < 3; run++) {
    await moot.run(["server", "stop"]);
    starts.push(await timed(() => moot.run(["list"])));
  }
  const list = await medianTime(() => get("meetings"));
  const searches = [];
  for (const search of SEARCHES) {
    searches.push(await medianTime(() => get(`meetings?${new URLSearchParams({ search })}`)));
  }
  const recalls = [];
  for (const words of [...SEARCHES, prose(40), prose(80), prose(120)]) {
    recalls.push(await medianTime(() => get(`recall?${new URLSearchParams({ words })}`)));
  }
  const stats = await medianTime(() => get("stats"));
  await sleep(15_000);
  const ps = { command: "ps", args: ["-o", "rss=", "-p", `${(await moot.server()).pid}`] };
  const memory = (await runProcess({ ...ps, cwd: moot.cwd, env: moot.env })).stdout / 1024;
  const gaps = [];
  let id;
  for (let run = 0; run < 8; run++) {
    arrivals.length = 0;
    ({ id } = await hold(moot, meeting));
    gaps.push(...arrivals.slice(1).map((at, index) => at - arrivals[index]));
    await sleep(200);
  }
  const erase = await timed(() => answer(moot.fetch(`/api/meetings/${id}`, { method: "DELETE" })));
  await moot.run(["server", "stop"]);
  const search = median(searches);
  const worst = Math.max(...searches);
  const recall = Math.max(...recalls);
  return {
    start: median(starts),
    recall,
    stats,
    list,
    search,
    worst,
    memory,
    step: median(gaps),
    erase,
  };
}

export default async function () {
  const arrivals = [];
  await using provider = startFakeProvider(({ step }) => {
    if (step === "floor") arrivals.push(performance.now());
  });
  await using moot = await scratchMoot();
  await seatMembers(moot, provider, { count: 5 });
  const meeting = { brief: "SQLite or Postgres?" };
  const template = await watchLog(moot, (await hold(moot, meeting)).id);
  await moot.run(["server", "stop"]);
  const figures = [];
  for (const count of [FEW, MANY]) {
    await grow(moot.dataDir, template, count);
    figures.push(await measure(moot, meeting, arrivals));
  }
  const [few, many] = figures;
  const row = (name, key, unit, most, target = `under ${most} ${unit}`) => ({
    measure: `${name}, at 100 / 10,000 meetings`,
    value: `${few[key].toFixed(1)} / ${many[key].toFixed(1)} ${unit}`,
    target,
    met: many[key] < most,
  });
  return [
    row("List", "list", "ms", 50),
    row(`Search, the median of ${SEARCHES.length}`, "search", "ms", 50),
    row(`Search, the slowest of ${SEARCHES.length}`, "worst", "ms", 50),
    row("Recall, the slowest of 20", "recall", "ms", 50),
    row("Stats", "stats", "ms", 200),
    row("One turn to the next", "step", "ms", few.step * 1.5, "unchanged (under 1.5×)"),
    row("`list` with no server running", "start", "ms", 1000),
    row("Idle server's memory", "memory", "MB", 200),
    row("Delete", "erase", "ms", 1000),
  ];
}
