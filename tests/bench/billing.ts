// The input that Anthropic would bill for the baseline meeting, at each pace, as its cache expires.
import assert from "node:assert/strict";
import { join } from "node:path";
import { totalOf } from "../support/fake_provider/cache_bill.ts";
import { agreeable, startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { holdMeeting, pacedCouncil } from "../support/paced.ts";
import { makeRepo } from "../support/repo.ts";
import { seatMembers } from "../support/seats.ts";
import { baseline, BASELINE_BRIEF, words } from "./support.ts";

/** Overrule's input for this meeting with 60,000 characters of documents, uncached. */
const OVERRULE_CHARACTERS = 1_114_908;
const DOCUMENT = words(12_000).slice(0, 60_000);
const QUICK_SECONDS = 90;

async function holdWithDocument(council, settings) {
  const upload = await council.moot.fetch("/api/documents?name=spec.txt", { body: DOCUMENT });
  const { result, requests, bills } = await council.hold({
    brief: BASELINE_BRIEF,
    attachments: [(await upload.json()).id],
    settings: { cycles: 3, ...settings },
  });
  assert.equal(result.verdict.code, "approved");
  assert.ok(requests.every(({ text }) => text.includes(DOCUMENT.trim())));
  const billed = totalOf(bills, "billed");
  return {
    result,
    bills,
    saving: OVERRULE_CHARACTERS / billed,
    ofUncached: billed / totalOf(bills, "sent"),
  };
}

/** The first meeting of new connections, and the second, when their pace is known. */
async function twice(script, seconds, settings) {
  await using council = await pacedCouncil(script, seconds);
  return [await holdWithDocument(council, settings), await holdWithDocument(council, settings)];
}

const percent = (share) => `${Math.round(100 * share)}%`;

async function dispute(seconds) {
  const auto = await twice(baseline, seconds, {});
  const turns = await twice(baseline, seconds, { floor: "turns" });
  const all = [...auto, ...turns];
  assert.ok(all.every(({ result }) => result.cycles === 3));
  const target = seconds <= QUICK_SECONDS ? 2.4 : 1.8;
  const savings = ([first, known]) =>
    `${known.saving.toFixed(2)}× (first meeting ${first.saving.toFixed(2)}×)`;
  const dearest = Math.max(...all.map(({ ofUncached }) => ofUncached));
  return {
    measure: `Overrule's input bill over ours, at ${seconds} s a call`,
    value: `${savings(auto)}; \`turns\` ${savings(turns)}; at most ${percent(dearest)} of uncached`,
    target: `${target}× by default; never above uncached`,
    met: auto[1].saving >= target && dearest <= 1,
  };
}

async function agreed(seconds) {
  const [first, known] = await twice(agreeable, seconds, {});
  return {
    measure: `An agreed question's input bill, of the uncached price, ${seconds} s a call`,
    value: `${percent(known.ofUncached)}; first meeting ${percent(first.ofUncached)}`,
    target: "100% at most, once the pace is known",
    met: known.ofUncached <= 1,
  };
}

async function agreedAfterDebate(seconds) {
  let script = baseline;
  await using council = await pacedCouncil((request) => script(request), seconds);
  await holdWithDocument(council, {});
  script = agreeable;
  const { ofUncached } = await holdWithDocument(council, {});
  return {
    measure: `The same at ${seconds} s a call, when the council's last meeting was a debate`,
    value: percent(ofUncached),
    target: "105% at most: an hour's write, read once",
    met: ofUncached <= 1.05,
  };
}

async function reuse() {
  await using council = await pacedCouncil(baseline, 10);
  const leastShare = ({ bills }) => {
    const members = [...Map.groupBy(bills, ({ model }) => model).values()];
    return Math.min(...members.map(([first, second]) => second.read / first.sent));
  };
  const attached = leastShare(await holdWithDocument(council, {}));
  const bare = leastShare(await council.hold({ brief: BASELINE_BRIEF, settings: { cycles: 3 } }));
  return {
    measure: "Share of an API member's first request that its second reads from the cache",
    value: `${percent(attached)}; with no documents ${percent(bare)}`,
    target: "90%",
    met: Math.min(attached, bare) >= 0.9,
  };
}

/** Each member needs ten files at every turn, and reads those that its prompt lacks. */
async function rereading() {
  const files = Object.fromEntries(
    Array.from({ length: 10 }, (_, at) => [`${at}.txt`, words(1000, `File${at}`)]),
  );
  const reads = [];
  await using provider = startFakeProvider((request) => {
    const lacking = Object.keys(files).filter((path) => !request.text.includes(files[path]));
    if (request.toolResults.length || !lacking.length) return baseline(request);
    reads.push(...lacking.map((path) => request.seat + path));
    return { toolCalls: lacking.map((path) => ({ name: "read_file", input: { path } })) };
  });
  await using moot = await inProcessMoot({ floor: null });
  const names = await seatMembers(moot, provider, { contextTokens: 200_000 });
  await holdMeeting(moot, {
    brief: BASELINE_BRIEF,
    members: names.map((connection) => ({ connection })),
    workspace: { path: makeRepo(join(moot.root, "shop"), files).path },
    settings: { cycles: 3, level: "read-only" },
  });
  const needed = new Set(reads).size;
  return {
    measure: "Files that an API member reads again in a later turn",
    value: `${reads.length - needed}, after ${needed} first reads`,
    target: "none",
    met: needed === 30 && reads.length === needed,
  };
}

export default async function () {
  const rows = [];
  for (const seconds of [10, 90, 101, 180, 300, 600]) rows.push(await dispute(seconds));
  for (const seconds of [10, 180, 600]) rows.push(await agreed(seconds));
  return [...rows, await agreedAfterDebate(600), await reuse(), await rereading()];
}
