// The baseline meeting: time on each floor, Moot's own time, and bytes to a viewer.
import assert from "node:assert/strict";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { atOnce, baseline, BASELINE_BRIEF, percentile } from "./support.ts";

const LATENCY_MS = 1000;

/** Holds the meeting, and returns its log. */
async function hold(moot, members, flags = []) {
  const args = [
    "ask",
    BASELINE_BRIEF,
    "--members",
    members.join(),
    "--cycles",
    "3",
    "--quiet",
    ...flags,
  ];
  const { id, verdict, cycles } = await moot.json(args);
  assert.deepEqual([verdict.code, verdict.stopReason, cycles], ["approved", "consensus", 3]);
  const record = await (await moot.fetch(`/api/meetings/${id}/export?format=record`)).text();
  return {
    id,
    record,
    log: record.trim().split("\n").slice(0, -1).map((line) => JSON.parse(line)),
  };
}

async function floors() {
  await using provider = startFakeProvider((request) => ({
    text: baseline(request),
    delayMs: LATENCY_MS,
  }));
  await using moot = await scratchMoot();
  const members = await seatMembers(moot, provider, { count: 8 });
  await hold(moot, members.slice(0, 2), ["--floor", "rounds"]);
  const rows = [];
  for (const [count, target] of [[3, 2], [5, 3], [8, 4.5]]) {
    const measure = async (floor) => {
      const { log } = await hold(moot, members.slice(0, count), ["--floor", floor]);
      return {
        ms: log.at(-1).at - log[0].at,
        inARow: log.filter(({ event }) => event.type === "called").length,
      };
    };
    const turns = await measure("turns");
    const rounds = await measure("rounds");
    rows.push({
      measure: `\`rounds\` against \`turns\`, ${count} members`,
      value: `${
        (turns.ms / rounds.ms).toFixed(2)
      }× sooner; ${rounds.inARow} calls in a row against ${turns.inARow}`,
      target: `about ${target}×; 6 calls`,
      met: rounds.inARow === 6 && turns.ms / rounds.ms > 0.9 * target,
    });
  }
  return rows;
}

async function overhead() {
  const gaps = [];
  let answered;
  await using provider = startFakeProvider((request) => {
    const afterOneSpeaker = request.step === "draft" || request.entries.at(-1)?.kind === "floor";
    if (afterOneSpeaker) gaps.push(performance.now() - answered);
    const answer = atOnce(baseline(request));
    answered = performance.now();
    return answer;
  });
  await using moot = await scratchMoot();
  const members = await seatMembers(moot, provider);
  await hold(moot, members);
  gaps.length = 0;
  let last;
  for (let run = 0; run < 10; run++) last = await hold(moot, members);
  let sent = "";
  const stream = await moot.fetch(`/api/meetings/${last.id}/events?signals=false`);
  for await (const text of stream.body.pipeThrough(new TextDecoderStream())) {
    if ((sent += text).includes("event: live")) break;
  }
  const [median, slow] = [0.5, 0.9].map((share) => percentile(gaps, share));
  return [{
    measure: "Moot's own time between a reply and the next request",
    value: `${median.toFixed(1)} ms (90th percentile ${slow.toFixed(1)})`,
    target: "under 10 ms",
    met: median < 10,
  }, {
    measure: "Bytes sent to a viewer, without token deltas",
    value: `${(sent.length / last.record.length).toFixed(2)}× the record`,
    target: "under 1.2×",
    met: sent.length < 1.2 * last.record.length,
  }];
}

export default async function () {
  return [...await floors(), ...await overhead()];
}
