// Reviews of a change: the calls that wait on each other, and Moot's own cost as the change grows.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { numberedFiles, numberedLine, searchersOf } from "../support/large_change.ts";
import { scratchMoot } from "../support/moot.ts";
import { makeRepo } from "../support/repo.ts";
import { seatMembers } from "../support/seats.ts";
import { atOnce, timed } from "./support.ts";

const LINES = 200;
/** Files of `LINES` lines to a megabyte. */
const FILES_IN_MB = 105;
const TICKS_IN_SECOND = 100;

/** Member A finds one fault in each part. The others give every finding this ruling. */
const finding = (ruling) => ({ step, seat, text }) => {
  if (step === "opening") {
    const [, file, name] = text.match(/^diff --git a\/(\S+\/(f\d+)\.js)/m);
    const fault = { title: `${name} is wrong`, severity: "high", file, line: 1 };
    const findings = ruling && seat === "A" ? [{ ...fault, quote: numberedLine(name, 1) }] : [];
    return atOnce(reply("I have read it.", { findings }));
  }
  const asked = text.match(/^Rule on: (.*)/m)?.[1].match(/f\d+/g) ?? [];
  const rulings = asked.map((finding) => ({ finding, ruling, reason: "I traced it." }));
  return atOnce(reply("I have examined them.", { rulings }));
};

/** Linux only: the server's processor time in ms, and its peak memory in MB. */
function usageOf(pid) {
  const ticks = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15);
  const peak = readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1];
  const cpu = ticks.reduce((sum, each) => sum + Number(each), 0) * 1000 / TICKS_IN_SECOND;
  return { cpu, peak: peak / 1024 };
}

async function review(files, script, count) {
  await using provider = startFakeProvider(script);
  await using moot = await scratchMoot({ floor: null });
  const repo = makeRepo(join(moot.home, "shop"));
  repo.write(numberedFiles(files, LINES));
  await seatMembers(moot, provider, { count, contextTokens: 200_000 });
  const { pid } = await moot.server();
  const before = usageOf(pid);
  let result;
  const ms = await timed(async () => result = await moot.run(["review", repo.path, "--json"]));
  const after = usageOf(pid);
  const { id } = JSON.parse(result.stdout);
  const record = (await moot.run(["export", id, "--format", "record"])).stdout;
  return {
    ms,
    exit: result.code,
    cpu: after.cpu - before.cpu,
    memory: after.peak - before.peak,
    inARow: record.match(/"type":"called"/g).length,
    calls: provider.requests.length,
    readTwice: [...searchersOf(provider.requests).values()].filter(({ size }) => size > 1).length,
  };
}

async function callsInARow(name, ruling, wanted) {
  const { inARow, calls, exit } = await review(3, finding(ruling), 3);
  return {
    measure: `A ${name} change, 3 members: calls in a row`,
    value: `${inARow} (${calls} in all, exit ${exit})`,
    target: `${wanted.inARow}, exit ${wanted.exit}`,
    met: inARow === wanted.inARow && exit === wanted.exit,
  };
}

export default async function () {
  const rows = [
    await callsInARow("clean", null, { inARow: 1, exit: 0 }),
    await callsInARow("faulty", "confirm", { inARow: 2, exit: 2 }),
    await callsInARow("disputed", "refute", { inARow: 3, exit: 5 }),
  ];
  let smaller;
  for (const megabytes of [0.5, 2, 8]) {
    const files = Math.round(megabytes * FILES_IN_MB);
    const run = await review(files, finding("confirm"), 2);
    const share = run.readTwice / (files * LINES);
    const growth = smaller ? Math.max(run.cpu / smaller.cpu, run.memory / smaller.memory) : 0;
    rows.push({
      measure: `A ${megabytes} MB change, 2 members, a finding in each part`,
      value: `${Math.floor(share * 100)}% read by both in ${run.calls} calls, exit ${run.exit}; ` +
        `${run.ms.toFixed(0)} ms, ${run.cpu} ms of processor, ${run.memory.toFixed(0)} MB more`,
      target: `100%${smaller ? "; under 4× the row above" : ""}`,
      met: share === 1 && run.exit === 2 && growth < 4,
    });
    smaller = run;
  }
  return rows;
}
