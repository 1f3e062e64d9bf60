import assert from "node:assert/strict";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

Deno.test("a council is saved, seated, overridden, and saved again from a meeting", async () => {
  await using provider = startFakeProvider();
  await using moot = await scratchMoot();
  const json = (line) => moot.json(line.split(" "));
  const names = ({ members }) => members.map(({ name }) => name);
  await seatMembers(moot, provider, { count: 4 });

  const trio = await json("councils save Trio --members bo,cy=quant,di --drafter di --cycles 3");
  assert.deepEqual(trio.settings, { drafter: "C", cycles: 3 });
  assert.match((await json("councils save trio --members ada,bo")).error, /--replace/);
  await json("councils default tr");

  const meeting = await json("ask Which? --revisions 0");
  assert.deepEqual([meeting.council, ...names(meeting)], ["Trio", "Bo", "Cy", "Di"]);
  assert.equal(provider.requests.find(({ step }) => step === "draft").model, "model-d");
  assert.deepEqual(names(await json("ask Which? --members ada,bo")), ["Ada", "Bo"]);

  const pair = await json(`councils save Pair --from ${meeting.id} --without bo,floor,research`);
  assert.deepEqual(pair.names, ["Cy", "Di"]);
  assert.equal(pair.members[0].perspective, "Quant");
  assert.deepEqual(pair.settings, { drafter: "B", neutralDrafter: false, cycles: 3, revisions: 0 });
  assert.match((await json("councils save Pair --replace --without cy")).error, /2 to 8/);
  const amended = await json("councils save Pair --replace --without drafter --judge ada");
  assert.deepEqual(amended.summary, ["3 cycles", "0 revisions", "judge Ada"]);

  await json("councils rename pair Duo");
  assert.equal((await json("councils remove trio")).code, "needs-confirmation");
  await json("councils remove trio --yes");
  assert.deepEqual((await json("councils")).map(({ name }) => name), ["Duo"]);
  assert.equal(await json("councils default"), null);
  assert.equal((await json("connections")).length, 4);
});
