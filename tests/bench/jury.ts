// How long a viewer waits for a jury's tally, in model latencies.
import { connect, read } from "../../src/client/client.ts";
import { follow } from "../../src/client/follow.ts";
import { finalTally } from "../../src/rules/jury/tally.ts";
import { openCourt } from "../e2e/jury/support.ts";
import { jurors } from "../support/jurors.ts";
import { scratchMoot } from "../support/moot.ts";
import { percentile } from "./support.ts";

const LATENCY_MS = 1000;
const RUNS = 3;

async function timeToTally(court, positions, options) {
  const script = jurors(positions);
  court.script = (request) => ({ text: script(request), delayMs: LATENCY_MS });
  const { url, token } = await court.moot.server();
  const api = connect(url, token);
  const start = performance.now();
  const { id } = await read(
    api.juries.$post({ json: { question: "Postgres or Mongo?", options } }),
  );
  let elapsed;
  for await (const { state } of follow(api, id, { signals: false })) {
    if (state && finalTally(state)) elapsed ??= performance.now() - start;
    if (state?.status === "complete") return elapsed;
  }
}

export default async function () {
  await using court = await openCourt({ makeMoot: scratchMoot });
  await court.hold("Is it warm?");
  const split = ["Postgres", "Postgres", "Mongo"];
  const rows = [];
  for (
    const [measure, target, positions, options] of [
      ["equal positions", 1, ["Postgres", "postgres", "**Postgres**"]],
      ["split, with `--option`", 2, split, ["Postgres", "Mongo"]],
      ["split, in their own words", 3, split],
    ]
  ) {
    const times = [];
    while (times.length < RUNS) times.push(await timeToTally(court, positions, options));
    const latencies = percentile(times, 0.5) / LATENCY_MS;
    rows.push({
      measure: `A jury's tally: ${measure}`,
      value: `${latencies.toFixed(2)} model latencies of ${LATENCY_MS} ms`,
      target: `${target}`,
      met: latencies < target + 0.25,
    });
  }
  return rows;
}
