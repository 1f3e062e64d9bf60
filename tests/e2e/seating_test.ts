import assert from "node:assert/strict";
import { join } from "node:path";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

const DISAGREES = "I strongly disagree, this loses data.";
const ASK = ["ask", "Which database?", "--members", "Ada,Bo,Cy"];

async function assertRefused(moot, args, message) {
  const { code, stderr } = await moot.run(args);
  assert.equal(code, 1, stderr);
  assert.match(stderr, message);
}

Deno.test("an unheard member makes it incomplete, until it is heard, replaced or excused", async () => {
  let trouble = { status: 402 };
  await using provider = startFakeProvider(({ model }) =>
    model === "model-c" ? trouble : undefined
  );
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { count: 4 });

  const { code, stdout } = await moot.run(ASK);
  assert.equal(code, 4);
  assert.match(stdout, /Cy's ballot is missing.*402/);
  assert.doesNotMatch(stdout, /consensus|Nobody disagreed/);
  const [, id] = /moot resume (\w+) --excuse Cy/.exec(stdout);
  await assertRefused(moot, ["resume", id, "--excuse", "Ada"], /Ada is the drafter/);
  await assertRefused(moot, ["resume", id, "--excuse", "Bo,Cy"], /needs two members/);
  await assertRefused(moot, ["resume", id, "--replace", "Cy"], /OLD=NEW/);
  await assertRefused(moot, ["resume", id, "--replace", "Cy=Di", "--excuse", "cy"], /named twice/);
  await moot.json(["connections", "remove", "Cy", "--yes"]);
  await assertRefused(moot, ["resume", id], /"Cy" was removed.*--replace/);
  const excused = await moot.json(["resume", id, "--excuse", "Cy"]);
  assert.deepEqual([excused.verdict.code, excused.verdict.voters], ["approved", 1]);
  assert.ok(excused.verdict.labels.includes("Cy was excused."));

  const replaced = await moot.json([
    "reconvene",
    id,
    "Sure?",
    "--replace",
    "Cy=Di",
    "--drafter",
    "Di",
  ]);
  assert.deepEqual([replaced.verdict.votes.approve, replaced.drafter], [2, "Di"]);
  assert.deepEqual(replaced.members.map(({ status }) => status), [
    "active",
    "active",
    "replaced",
    "active",
  ]);
  const council = await moot.json(["councils", "save", "Now", "--from", id]);
  assert.deepEqual([council.names, council.settings.drafter], [["Ada", "Bo", "Di"], "C"]);
  const record = join(moot.cwd, "record.jsonl");
  await moot.run(["export", id, "--format", "record", "--output", record]);
  const verified = await moot.json(["verify", record]);
  assert.equal(verified.digest, replaced.digest, verified.error);

  trouble = DISAGREES;
  await moot.json(["connections", "edit", "Di", "--model", "model-c"]);
  const unread = await moot.json(["ask", "Which database?", "--members", "Ada,Bo,Di"]);
  assert.equal(unread.verdict.code, "incomplete");
  assert.deepEqual(unread.verdict.uncounted.map(({ member, text }) => [member, text]), [
    ["Di", DISAGREES],
  ]);
  assert.ok((await moot.run(["show", unread.id])).stdout.includes(DISAGREES));
  trouble = undefined;
  assert.equal((await moot.run(["resume", unread.id])).code, 0);
});

Deno.test("a retired model's connection is edited, and resuming calls the new one", async () => {
  const retired = new Set(["model-a"]);
  await using provider = startFakeProvider(({ model, step }) =>
    retired.has(model) && /draft|juror/.test(step) ? { status: 404 } : undefined
  );
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider);
  const meeting = await moot.json(ASK);
  const jury = await moot.json(["jury", "Which database?", "--members", "Ada,Bo,Cy"]);
  assert.equal(meeting.status, "failed");
  await moot.json(["connections", "edit", "Ada", "--model", "model-z"]);

  const { verdict, drafter, members } = await moot.json(["resume", meeting.id]);
  assert.deepEqual([verdict.code, drafter, members.at(-1).model], ["approved", "Ada", "model-z"]);
  assert.ok(verdict.labels.includes("Ada (model-a) was replaced by Ada."));

  await assertRefused(moot, ["resume", jury.id, "--excuse", "Ada"], /Only a jury's limits/);
  const before = provider.requests.length;
  await moot.json(["resume", jury.id]);
  assert.equal(provider.requests[before].model, "model-z");
});
