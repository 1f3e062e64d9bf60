// The baseline meeting: time on each floor, Moot's own time, and bytes to a viewer.
import assert from "node:assert/strict";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { floorRows } from "./meeting_floors.ts";
import { atOnce, baseline, BASELINE_BRIEF, percentile } from "./support.ts";

/** Holds the meeting, and returns its record. */
async function hold(moot, members) {
  const args = [
    "ask",
    BASELINE_BRIEF,
    "--members",
    members.join(),
    "--cycles",
    "3",
    "--quiet",
  ];
  const { id, verdict, cycles } = await moot.json(args);
  assert.deepEqual([verdict.code, verdict.stopReason, cycles], ["approved", "consensus", 3]);
  const record = await (await moot.fetch(`/api/meetings/${id}/export?format=record`)).text();
  return { id, record };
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
  return [...await floorRows(), ...await overhead()];
}
