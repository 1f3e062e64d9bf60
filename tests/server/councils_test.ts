import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { HermesLink } from "../../src/integrations/hermes/link.ts";
import { replay } from "../../src/rules/procedures.ts";
import { scratchStore } from "../store/support.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { answer, hold, watchLog } from "../support/history.ts";
import { jurors } from "../support/jurors.ts";
import { inProcessMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

const seats = (...names) => names.map((connection) => ({ connection }));
const namesOf = (all) => all.map(({ name }) => name);

async function withFour(script) {
  const stack = new AsyncDisposableStack();
  const provider = stack.use(startFakeProvider(script));
  const moot = stack.use(await inProcessMoot());
  await seatMembers(moot, provider, { count: 4 });
  function call(line, body) {
    const [method, route] = line.split(" ");
    return answer(moot.fetch(`/api${route}`, { method, body }));
  }
  return Object.assign(stack, { moot, provider, call });
}

Deno.test("the default council sits as a jury, and a removed judge is flagged and stood in for", async () => {
  await using four = await withFour(jurors(["Yes", "Yes"]));
  const { moot, provider, call } = four;
  await call("POST /councils", { name: "Pair", members: seats("Cy", "Bo") });
  await call("PUT /councils/default", { council: "Pair" });
  const file = { name: "q.jsonl", base64: btoa('{"question":"Is it?","answer":"Yes"}') };
  for (const [route, body] of [["juries", {}], ["evals", { file }]]) {
    assert.deepEqual(namesOf((await call(`POST /${route}/preview`, body)).jurors), ["Cy", "Bo"]);
    assert.equal(
      (await call(`POST /${route}/preview`, { ...body, council: null })).jurors.length,
      3,
    );
  }

  await call("POST /councils", { name: "Pair", replace: true, jury: { judge: "Di" } });
  const asked = await moot.json(["connections", "remove", "Di"]);
  assert.match(asked.error, /"Pair" loses its judge/);
  await call("DELETE /connections/Di");
  const { removed, summary } = await call("GET /councils/Pair");
  assert.deepEqual([removed, summary], [["Di"], ["judge Di (removed)"]]);
  const found = (await call("GET /doctor")).find(({ name }) => name === "Pair");
  assert.match(found.detail, /Its judge is Di, now removed.*--judge/);
  const { id, estimate } = await call("POST /juries", { question: "Is it?" });
  assert.match(estimate.warnings[0], /judge, Di, was removed/);
  const planned = await call("POST /evals/preview", { file });
  assert.match(planned.estimate.warnings[0], /judge, Di, was removed/);
  await watchLog(moot, id);
  assert.equal((await call(`GET /meetings/${id}`)).verdict, "Yes");
  assert.deepEqual(
    new Set(provider.requests.map(({ model }) => model)),
    new Set(["model-c", "model-b"]),
  );
  await assert.rejects(call("POST /juries/preview", { judge: "Di" }), /"Di" was removed/);
  const mended = await call("POST /councils", { name: "Pair", replace: true, without: ["di"] });
  assert.deepEqual([mended.removed, mended.jury], [[], undefined]);
});

Deno.test("replacing a council keeps what is not given, and an edit sets each field whole", async () => {
  await using four = await withFour();
  const { moot, call } = four;
  const replace = (fields) => call("POST /councils", { name: "Own", replace: true, ...fields });
  const limits = { timeLimit: 7, callLimit: 50 };
  const neutral = { drafter: "Cy", neutralDrafter: true };
  const jury = { debate: false };
  const { id } = await replace({
    members: seats("Ada", "Bo", "Cy"),
    settings: { ...limits, ...neutral },
    jury,
  });

  const moved = await replace({ members: seats("Di", "Cy", "Ada") });
  assert.deepEqual([moved.settings, moved.jury], [{ ...limits, ...neutral, drafter: "B" }, jury]);
  assert.deepEqual((await replace({ members: seats("Ada", "Bo") })).settings, limits);
  const held = await hold(moot, { brief: "Which?", members: seats("Ada", "Bo", "Cy") });
  assert.partialDeepStrictEqual((await replace({ from: held.id })).settings, limits);
  const council = { ...await call("GET /councils/Own/export"), settings: { callLimit: 60 } };
  const imported = await call("POST /councils/import", { council, replace: true });
  assert.deepEqual(imported.council.settings, { timeLimit: 7, callLimit: 60 });

  await replace({ settings: { drafter: "Cy" } });
  await call("DELETE /connections/Ada");
  assert.equal((await call("PATCH /councils/Own", { name: "Own" })).removed[0], "Ada");
  const pair = await replace({ without: ["Ada", "limits"] });
  assert.deepEqual([pair.names, pair.settings], [["Bo", "Cy"], { drafter: "B" }]);

  await assert.rejects(call("PATCH /councils/Own", { name: "New", members: seats("Bo", "Zed") }));
  const edited = await call("PATCH /councils/Own", { name: "New", settings: { cycles: 1 } });
  assert.partialDeepStrictEqual(edited, { id, name: "New", names: ["Bo", "Cy"], jury });
  assert.deepEqual(edited.settings, { cycles: 1 });
  assert.equal((await call("PATCH /councils/New", { jury: {} })).jury, undefined);
});

Deno.test("a weight that a connection leaves behind is named, then and afterwards", async () => {
  await using four = await withFour();
  const { moot, call } = four;
  for (const juror of ["Ada", "Bo", "Cy"]) {
    await call("POST /weights", { rule: `${juror} | security | 2` });
  }
  const ofWeights = ({ warnings }) => warnings.filter((text) => text.includes("weights"));
  assert.deepEqual(ofWeights(await call("PATCH /connections/Ada", { name: "Ava" })), []);
  const changed = await call("PATCH /connections/Ava", { model: "model-z" });
  assert.match(ofWeights(changed)[0], /model-a \(2 on security\) do not pass to model-z/);
  await call("DELETE /connections/Bo");
  assert.deepEqual((await call("GET /weights")).unused, ["model-a", "model-b"]);
  assert.match((await moot.run(["weights"])).stdout, /No connection has model-a, model-b/);
});

Deno.test("no kind of demo takes the place of a real meeting", async () => {
  await using four = await withFour();
  const { moot, call } = four;
  const real = await hold(moot, { brief: "Which?", members: seats("Ada", "Bo") });
  await call("PUT /settings", { keep: 1 });
  for (const words of [["demo"], ["demo", "--review"], ["jury", "Tabs?", "--demo"]]) {
    const { id } = await moot.json(words);
    const { meetings } = await call("GET /meetings");
    assert.deepEqual(meetings.map(({ id }) => id), [id, real.id]);
  }
});

Deno.test("a jury with no verdict is not mirrored into Hermes", async () => {
  let script = jurors(["Yes", "Yes"]);
  await using four = await withFour((request) => script(request));
  await using scratch = await scratchStore();
  const { home } = four.moot;
  await scratch.store.table("hermes", z.any()).put("link", { home, weights: [] });
  const link = new HermesLink(scratch.store);
  async function mirror(question) {
    const { id } = await four.call("POST /juries", { question, members: seats("Ada", "Bo") });
    const state = replay(await watchLog(four.moot, id));
    assert.equal(state.status, "complete");
    await link.mirrorVerdict(state);
  }
  await mirror("Is it decided?");
  script = jurors(["Yes", "I would\nrather not say."]);
  await mirror("Is it unanswered?");
  const memory = readFileSync(join(home, "memories/MEMORY.md"), "utf8");
  assert.match(memory, /Is it decided/);
  assert.doesNotMatch(memory, /unanswered/);
});
