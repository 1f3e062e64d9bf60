// The baseline meeting: time on each floor, Moot's own time, input billed, and bytes to a viewer.
import assert from "node:assert/strict";
import { join } from "node:path";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { atOnce, baseline, BASELINE_BRIEF, percentile, words } from "./support.ts";

const LATENCY_MS = 1000;
/** Overrule's input for this meeting with 60,000 characters of documents, uncached. */
const OVERRULE_CHARACTERS = 1_114_908;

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

/** Bills requests as Anthropic documents it: a cache for each model, found up to 20 blocks back from a breakpoint. */
function billedCharacters(requests) {
  const cached = new Set();
  let billed = 0;
  for (const { body } of requests) {
    const blocks = [...body.system, ...body.messages.flatMap(({ content }) => content)];
    const prefix = (end) => blocks.slice(0, end + 1).map(({ text }) => text).join("");
    const marks = blocks.flatMap((block, at) => block.cache_control ? [at] : []);
    assert.ok(marks.length <= 4);
    const reachable = blocks.keys().filter((at) =>
      marks.some((mark) => at <= mark && mark - at < 20)
    ).toArray();
    const read = prefix(
      reachable.findLast((at) => cached.has(body.model + prefix(at))) ?? -1,
    ).length;
    const kept = prefix(marks.at(-1) ?? -1).length;
    billed += 0.1 * read + 1.25 * (kept - read) + prefix(blocks.length).length - kept;
    for (const mark of marks) cached.add(body.model + prefix(mark));
  }
  return Math.round(billed);
}

async function billing() {
  await using provider = startFakeProvider(baseline);
  await using moot = await scratchMoot();
  const members = await seatMembers(moot, provider, { type: "anthropic" });
  for (const name of members) await moot.json(["connections", "edit", name, "--context", "200000"]);
  const document = words(12_000).slice(0, 60_000);
  await Deno.writeTextFile(join(moot.cwd, "spec.txt"), document);
  await hold(moot, members, ["--attach", "spec.txt"]);
  assert.ok(provider.requests.every(({ text }) => text.includes(document.trim())));
  const billed = billedCharacters(provider.requests);
  return [{
    measure: "Input billed, with 60,000 characters of documents",
    value: `${billed.toLocaleString("en")} characters, ${
      (OVERRULE_CHARACTERS / billed).toFixed(2)
    }× less than Overrule`,
    target: "2.4× less",
    met: OVERRULE_CHARACTERS / billed >= 2.4,
  }];
}

export default async function () {
  return [...await floors(), ...await overhead(), ...await billing()];
}
