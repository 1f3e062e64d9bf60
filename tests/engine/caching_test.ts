// Claude's cache at the pace of real calls, billed as Anthropic documents it.
import assert from "node:assert/strict";
import { cacheBills, totalOf } from "../support/fake_provider/cache_bill.ts";
import { agreeable, argument, startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { pacedCouncil } from "../support/paced.ts";
import { seatMembers } from "../support/seats.ts";

const brief = "Which database suits these bookings? " + "Each has a room and a night. ".repeat(600);
const TURNS = { brief, settings: { floor: "turns" } };
const PRICE = { input: 4, cachedInput: 0.4, cacheWrite: 5, output: 0 };

/** The server must share the test's clock. */
const test = (name, fn) => Deno.test(name, { ignore: !!Deno.env.get("MOOT_TEST_BIN") }, fn);
const forAnHour = ({ body }) => JSON.stringify(body).includes('"ttl":"1h"');
const ofUncached = ({ bills }) => totalOf(bills, "billed") / totalOf(bills, "sent");

test("quick members cache for five minutes, and a last call writes nothing", async () => {
  await using council = await pacedCouncil(agreeable, 10);
  const { requests, bills } = await council.hold(TURNS);
  assert.ok(!requests.some(forAnHour));
  assert.ok(bills.slice(3).every(({ read }) => read > brief.length));
  const { sent, read, billed } = bills.at(-1);
  assert.equal(Math.round(billed), Math.round(0.1 * read + sent - read));
});

test("slow members cache for an hour once their pace is seen, and the estimate says so", async () => {
  await using council = await pacedCouncil(argument, 150, { price: PRICE });
  const first = await council.hold(TURNS);
  assert.deepEqual(first.requests.slice(0, 4).map(forAnHour), [false, false, false, true]);
  assert.ok(ofUncached(first) < 1);
  const second = await council.hold(TURNS);
  const openings = second.requests.slice(0, 3).filter(forAnHour);
  // The first member speaks again at once.
  assert.deepEqual(openings.map(({ seat }) => seat).sort(), ["B", "C"]);
  assert.ok(second.bills.slice(3).every(({ read }) => read > brief.length));
  assert.ok(second.result.estimate.low > 1.2 * first.result.estimate.low);
});

test("nothing is written that would expire before it is read", async () => {
  await using council = await pacedCouncil(agreeable, 1500);
  await council.hold(TURNS);
  const { requests } = await council.hold(TURNS);
  assert.doesNotMatch(JSON.stringify(requests.map(({ body }) => body)), /cache_control/);
});

test("a slow council that does not debate pays no more than with no cache", async () => {
  await using council = await pacedCouncil(agreeable, 600);
  await council.hold({ brief });
  assert.ok(ofUncached(await council.hold({ brief })) <= 1);
});

test("an hour's write is metered at twice the input rate", async () => {
  const usage = { input: 1_000_000, cacheWrite: 1_000_000 };
  await using council = await pacedCouncil(() => ({ usage }), 150, {
    price: PRICE,
    contextTokens: 100_000_000,
  });
  const { result, requests } = await council.hold({ ...TURNS, brief: "Which database?" });
  const hours = requests.filter(forAnHour).length;
  assert.ok(hours > 0);
  assert.equal(result.usage.cost, 8 * hours + 5 * (requests.length - hours));
});

test("a new connection goes by the pace that its model has shown on another", async () => {
  await using council = await pacedCouncil(agreeable, 600);
  await council.hold({ brief });
  const { moot, provider } = council;
  const baseUrl = provider.baseUrl("anthropic");
  const members = [];
  for (const model of new Set(provider.requests.map(({ body }) => body.model))) {
    const body = {
      type: "anthropic",
      name: `Other ${model}`,
      model,
      key: "test-key",
      baseUrl,
      contextTokens: 200_000,
    };
    members.push({
      connection: (await (await moot.fetch("/api/connections", { body })).json()).name,
    });
  }
  assert.ok(ofUncached(await council.hold({ brief, members })) <= 1);
});

test("a jury that agrees pays no more than with no cache", async () => {
  await using provider = startFakeProvider(agreeable);
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { type: "anthropic", contextTokens: 200_000 });
  await moot.json(["jury", brief]);
  assert.equal(ofUncached({ bills: cacheBills(provider.requests) }), 1);
});
