// `deno task soak [MEETINGS]`: 16 meetings at once on loopback, with 50 viewers, one of them slow,
// a fifth of them reviews, and one provider call in five failing. Nothing may be lost, no verdict
// wrong, and memory flat.
import assert from "node:assert/strict";
import { connect, read } from "../../src/client/client.ts";
import { follow } from "../../src/client/follow.ts";
import { runProcess } from "../../src/host/process.ts";
import { verifyRecord } from "../../src/reports/verify.ts";
import { isLive } from "../../src/rules/core/log.ts";
import { percentile } from "../bench/support.ts";
import { argument, reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { faultyShop, FINDINGS, reporting, reviewRequest } from "../workspace/reviewing.ts";

const MEETINGS = Number(Deno.args[0] ?? 500);
const AT_ONCE = 16;
const VIEWERS = 50;
const FAULTS = [
  { status: 500 },
  { status: 429, headers: { "retry-after": "0" } },
  { status: 529 },
  { cutAfter: 40 },
  { streamError: "Overloaded" },
];

let seed = 1;
const roll = (sides) => (seed = seed * 48_271 % 2_147_483_647) % sides;
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
/** In every fourth meeting a voter never relents, or a reviewer finds a fault. */
const isContested = (number) => number % 4 === 0;
const isReview = (number) => number % 5 === 1;
const FLOORS = ["auto", "turns", "auto"];

const asked = new Map();
let failures = 0;
await using provider = startFakeProvider((request) => {
  const number = Number(/Question (\d+)/.exec(request.text)[1]);
  asked.set(number, (asked.get(number) ?? 0) + 1);
  provider.requests.length = 0;
  if (!roll(5)) return FAULTS[failures++ % FAULTS.length];
  const objects = isContested(number) && request.step === "ballot";
  const found = isContested(number) && request.review && reporting(FINDINGS)(request);
  const text = objects ? reply("No.", { vote: "object" }) : found || argument(request);
  return { text, delayMs: 20 };
});
await using moot = await scratchMoot();
await seatMembers(moot, provider);
const { url, token, pid } = await moot.server();
const api = connect(url, token);
const shop = faultyShop(moot.home);

const requestFor = (number) =>
  isReview(number)
    ? { ...reviewRequest(shop), focus: `Question ${number}` }
    : { brief: `Question ${number}`, settings: { floor: FLOORS[number % FLOORS.length] } };

async function watch(id, slow) {
  for await (const { state } of follow(api, id)) {
    if (state && !isLive(state.status)) return state;
    if (slow) await sleep(250);
  }
}

const memory = [];
let started = 0;
let resumes = 0;
async function holdMeetings(lane) {
  const viewers = Math.floor(VIEWERS / AT_ONCE) + Number(lane < VIEWERS % AT_ONCE);
  while (started < MEETINGS) {
    const number = ++started;
    const { id } = await read(api.meetings.$post({ json: requestFor(number) }));
    const failing = isReview(number) ? "findings" : "objections";
    const param = { id };
    let result;
    // Four faults in a row fail a turn, which a resume must mend.
    for (let tries = 0; tries < 4; tries++) {
      const seen = await Promise.all(
        Array.from({ length: viewers }, (_, at) => watch(id, !lane && !at)),
      );
      result = await read(api.meetings[":id"].$get({ param }));
      assert.deepEqual(new Set(seen.map(({ digest }) => digest)), new Set([result.digest]));
      if (["approved", failing].includes(result.verdict.code)) break;
      assert.ok(result.failedTurns.length, `${id} is ${result.verdict.code} with no failed turn`);
      resumes++;
      await read(api.meetings[":id"].resume.$post({ param, json: {} }));
    }
    assert.equal(result.verdict.code, isContested(number) ? failing : "approved");
    assert.equal(result.calls, asked.get(number), "every call is on the record");
    const record = await api.meetings[":id"].export.$get({ param, query: { format: "record" } });
    verifyRecord(await record.text(), result.digest);
    if (number % 5) continue;
    const { stdout } = await runProcess({
      command: "ps",
      args: ["-o", "rss=", "-p", `${pid}`],
      env: moot.env,
    });
    memory.push(Math.round(Number(stdout) / 1024));
  }
}

const start = Date.now();
await Promise.all(Array.from({ length: AT_ONCE }, (_, lane) => holdMeetings(lane)));
const fifths = [0, 1, 2, 3, 4].map((fifth) =>
  percentile(memory.slice(memory.length * fifth / 5, memory.length * (fifth + 1) / 5), 0.5)
);
const calls = asked.values().reduce((sum, count) => sum + count);
console.log(
  `${MEETINGS} meetings in ${
    Math.round((Date.now() - start) / 1000)
  } s: ${calls} calls, ${failures} made to fail, ${resumes} resumes.
Every verdict was right, every record verified, and every viewer reached the same digest.
The server's memory, by fifth of the run: ${fifths.join(", ")} MB.`,
);
assert.ok(fifths[4] < 1.15 * fifths[1], "memory is flat");
