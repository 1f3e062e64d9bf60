// Each floor beside `turns`, on a question that all agree on and on the baseline's dispute.
import assert from "node:assert/strict";
import { quoteFrom, reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { baseline, BASELINE_BRIEF, words } from "./support.ts";

/** A turn of 220 words takes about half a second, and a draft of 600 one second. */
const replyMs = (text) => 150 + text.length / 5;

function agreed(request) {
  const { step, seat, entries } = request;
  if (step === "draft") return reply(words(600, "draft"), {});
  if (step !== "floor") return baseline(request);
  return reply(words(220, `floor-${seat}`), { stance: "agree", answers: quoteFrom(entries[0]) });
}

/** `measure(count, floor)` holds one meeting. With no floor it gets the default. */
async function withCouncil(script, flags, use) {
  await using provider = startFakeProvider((request) => {
    const text = script(request);
    return { text, delayMs: replyMs(text) };
  });
  await using moot = await scratchMoot({ floor: null });
  const members = await seatMembers(moot, provider, { count: 8 });
  async function measure(count, floor) {
    provider.requests.length = 0;
    const seats = ["--members", members.slice(0, count).join()];
    const args = ["ask", BASELINE_BRIEF, ...seats, ...flags, ...floor ? ["--floor", floor] : []];
    const { id, verdict, calls } = await moot.json([...args, "--quiet"]);
    assert.equal(verdict.code, "approved");
    const record = await (await moot.fetch(`/api/meetings/${id}/export?format=record`)).text();
    const log = record.trim().split("\n").slice(0, -1).map((line) => JSON.parse(line));
    const steps = log.filter(({ event }) => event.type === "called").map(({ event }) => event.step);
    return {
      calls,
      ms: log.at(-1).at - log[0].at,
      inARow: steps.length,
      untilAnswer: steps.lastIndexOf("draft") + 1,
      characters: provider.requests.reduce((sum, { text }) => sum + text.length, 0),
    };
  }
  await measure(2); // The first meeting pays for loading the provider's adapter.
  return await use(measure);
}

async function bySize(measure, counts, floor) {
  const runs = [];
  for (const count of counts) runs.push(await measure(count, floor));
  return runs;
}

const each = (runs, key) => runs.map((run) => run[key].toLocaleString("en")).join(" / ");
const sooner = (runs, turns) =>
  `${runs.map(({ ms }, at) => `${(turns[at].ms / ms).toFixed(1)}×`).join(" / ")} sooner`;

async function agreedRows(measure) {
  const auto = await bySize(measure, [3, 8]);
  const turns = await bySize(measure, [3, 8], "turns");
  const beside = (key) => `${each(auto, key)}; \`turns\` ${each(turns, key)}`;
  return [{
    measure: "All agree, 3 / 8 members: calls in a row",
    value: `${beside("inARow")}; ${sooner(auto, turns)}`,
    target: "3 / 3",
    met: each(auto, "inARow") === "3 / 3",
  }, {
    measure: "The same: calls in a row until the answer is on screen",
    value: beside("untilAnswer"),
    target: "2 / 2",
    met: each(auto, "untilAnswer") === "2 / 2",
  }, {
    measure: "The same: calls",
    value: beside("calls"),
    target: "6 / 16",
    met: each(auto, "calls") === "6 / 16",
  }, {
    measure: "The same: characters sent",
    value: beside("characters"),
    target: "under 70,000 with 3",
    met: auto[0].characters < 70_000,
  }];
}

async function disputedRows(measure) {
  const auto = await bySize(measure, [3, 5, 8]);
  const turns = await bySize(measure, [3, 5, 8], "turns");
  const rounds = await bySize(measure, [3, 5, 8], "rounds");
  return [{
    measure: "A three-cycle dispute, 3 / 5 / 8 members: calls in a row",
    value: `${each(auto, "inARow")}; \`turns\` ${each(turns, "inARow")}; ${sooner(auto, turns)}`,
    target: "7 / 7 / 7",
    met: each(auto, "inARow") === "7 / 7 / 7",
  }, {
    measure: "The same: calls",
    value: `${each(auto, "calls")}; \`turns\` ${each(turns, "calls")}`,
    target: "a quarter fewer with 8",
    met: auto[2].calls <= 0.75 * turns[2].calls,
  }, {
    measure: "The same with `--floor rounds`: calls in a row",
    value: `${each(rounds, "inARow")}; ${sooner(rounds, turns)} than \`turns\``,
    target: "6 / 6 / 6",
    met: each(rounds, "inARow") === "6 / 6 / 6",
  }];
}

export const floorRows = async () => [
  ...await withCouncil(agreed, [], agreedRows),
  ...await withCouncil(baseline, ["--cycles", "3"], disputedRows),
];
