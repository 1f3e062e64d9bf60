import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { runProcess } from "../../src/host/process.ts";
import { filesWith, onSmallDisk, smallDiskWorks } from "../store/support.ts";
import { agreeable, startFakeProvider } from "../support/fake_provider/mod.ts";
import { answer, hold } from "../support/history.ts";
import { IMPLEMENTING, implementing } from "../support/implementing.ts";
import { inProcessMoot, mootInvocation, scratchMoot, testWith, until } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

async function withMeetings(briefs, script) {
  const stack = new AsyncDisposableStack();
  const provider = stack.use(startFakeProvider(script));
  const moot = stack.use(await inProcessMoot());
  await seatMembers(moot, provider, { count: 2 });
  const ids = [];
  for (const brief of briefs) ids.push((await hold(moot, { brief })).id);
  return {
    moot,
    ids,
    listed: async (...flags) => (await moot.json(["list", ...flags])).map(({ id }) => id),
    async refused(args, pattern) {
      const { code, stderr } = await moot.run(args);
      assert.equal(code, 1, args.join(" "));
      assert.match(stderr, pattern);
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

Deno.test("meetings are renamed, pinned, tagged, archived, searched and recalled", async () => {
  await using history = await withMeetings(["Which auth scheme?", "東京に置くべきか"]);
  const { moot, ids: [auth, tokyo], listed, refused } = history;
  const { digest } = await moot.json(["show", auth]);
  await moot.json(["rename", auth.slice(0, 8), "Sign-in"]);
  await moot.json(["pin", auth, "--project", "Shop", "--tag", "security", "--tag", "old"]);
  await moot.json(["tag", auth, "--tag", "web", "--untag", "OLD"]);
  const shown = await moot.json(["show", auth]);
  assert.deepEqual([shown.title, shown.pin.tags, shown.digest], [
    "Sign-in",
    ["security", "web"],
    digest,
  ]);
  assert.deepEqual(await listed(), [auth, tokyo]);
  assert.deepEqual(await listed("--tag", "web", "--tag", "security", "--project", "shop"), [auth]);
  assert.deepEqual(await listed("--search", '京 "VACUUM into" ada'), [tokyo]);
  assert.match((await moot.run(["list", "--search", "scheme"])).stdout, /brief: Which auth scheme/);

  await moot.json(["archive", tokyo]);
  assert.deepEqual([await listed(), await listed("--archived")], [[auth], [tokyo]]);
  await refused(["reconvene", tokyo, "Again"], /Unarchive it/);
  const [recalled, ...others] = await moot.json(["recall", "東京"]);
  assert.deepEqual([recalled.id, others], [tokyo, []]);
  assert.match(recalled.decided, /^Use SQLite/);
  const jury = await moot.json(["jury", "Which queue?"]);
  await moot.json(["jury", "Which queue?", "--demo"]);
  const verdicts = await moot.json(["recall", "queue"]);
  assert.deepEqual(verdicts.map(({ id }) => id), [jury.id]);
  assert.match(verdicts[0].decided, /SQLite/);
  await refused(["delete", auth, "--yes"], /pinned/);
  await refused(["delete", tokyo], /The record.*--yes/s);
  await refused(["tag", auth], /Say what to change/);
  await refused(["settings", "--keep", "0"], /all, max or a whole number/);
});

Deno.test("a running meeting is searchable, and is neither archived nor deleted", async () => {
  await using history = await withMeetings(
    [],
    ({ step }) => step === "floor" ? { hang: true } : undefined,
  );
  const { moot, listed, refused } = history;
  const { id } = await answer(moot.fetch("/api/meetings", { body: { brief: "Slow" } }));
  await until(async () => (await listed("--search", '"says member b"')).length, "the openings");
  await refused(["archive", id], /Stop it/);
  await refused(["delete", id, "--yes"], /Stop it/);
  await moot.json(["stop", id]);
  assert.equal((await moot.json(["archive", id])).archived, true);
});

Deno.test("a limit asks before it deletes, and then the oldest makes way", async () => {
  await using history = await withMeetings(["First", "Second", "Third"]);
  const { moot, ids: [first, second, third], listed, refused } = history;
  await refused(["settings", "--keep", "2"], new RegExp(`${first} "First".*--yes`, "s"));
  assert.equal((await listed()).length, 3);
  const { next } = await moot.json(["settings", "--keep", "2", "--yes"]);
  assert.deepEqual(next.map(({ id }) => id), [second]);
  const bad = await moot.fetch("/api/meetings", {
    body: { brief: "Alone", members: [{ connection: "Ada" }] },
  });
  assert.equal((await bad.json()).error.code, "invalid");
  assert.deepEqual(await listed(), [third, second]);
  const fourth = await hold(moot, { brief: "Fourth" });
  assert.deepEqual(await listed(), [fourth.id, third]);
});

Deno.test("after a delete, a meeting's marker word is in no file of the data folder", async () => {
  const marked = (request) =>
    request.text.includes("Zanzibarq") ? `Zanzibarq it is. ${agreeable(request)}` : undefined;
  await using history = await withMeetings(["An innocent bystander"], marked);
  const { moot, ids: [bystander], listed } = history;
  await Deno.writeTextFile(join(moot.cwd, "zanzibarq.txt"), "Only here: zanzibarqdoc.");
  const { id } = await moot.json(["ask", "Zanzibarq?", "--attach", "zanzibarq.txt"]);
  await moot.json(["rename", id, "Zanzibarq, renamed"]);
  await moot.json(["tag", id, "--tag", "zanzibarq", "--project", "zanzibarq"]);
  await until(() => existsSync(join(moot.dataDir, "meetings", id, "search/0.txt")), "the index");
  assert.deepEqual(await listed("--search", "zanzibarqdoc"), [id]);
  assert.ok(filesWith(moot.dataDir, "zanzibarq").length > 3);
  const { goes } = await moot.json(["delete", id, "--yes"]);
  assert.match(goes.join("\n"), /1 document: zanzibarq.txt/);
  assert.deepEqual(filesWith(moot.dataDir, "zanzibarq"), []);
  assert.deepEqual(await listed("--search", "e"), [bystander]);
});

Deno.test("a damaged meeting, a lost index and a lost catalog harm nothing else", async () => {
  await using history = await withMeetings(["Hurt", "Whole"]);
  const { moot, ids: [hurt, whole], listed, refused } = history;
  await moot.json(["rename", whole, "Named"]);
  await moot.run(["server", "stop"]);
  await Deno.writeTextFile(join(moot.dataDir, "meetings", hurt, "log.kv"), "noise".repeat(999));
  for (const name of ["search", "catalog"]) {
    await Deno.remove(join(moot.dataDir, name), { recursive: true });
  }
  assert.deepEqual(await listed("--search", "vacuum named"), [whole]);
  await refused(["show", hurt], /is damaged/);
  assert.equal((await moot.json(["show", whole])).verdict.code, "approved");
  await moot.json(["delete", hurt, "--yes"]);
  assert.deepEqual(await listed(), [whole]);
});

testWith({ bubblewrap: smallDiskWorks() }, "with no room, a new meeting is refused", async () => {
  await using moot = await scratchMoot();
  await Deno.mkdir(moot.dataDir);
  const { command, args } = mootInvocation([]);
  const script = '"$@" demo; "$@" list --json; "$@" server stop --quiet';
  const shell = { command: "sh", args: ["-c", script, "sh", command, ...args] };
  const { stdout, stderr } = await runProcess({
    ...onSmallDisk(moot.dataDir, shell),
    cwd: moot.cwd,
    env: moot.env,
  });
  assert.match(stderr, /no room for a new meeting: the disk has [\d.]+ MiB free/);
  assert.match(stdout, /^\[\]/);
});

testWith(
  IMPLEMENTING,
  "a candidate is spared by the limit, and goes with its meeting",
  async () => {
    await using council = await implementing(() => "echo changed >NOTES.md");
    const { moot, repo } = council;
    const { id } = await council.ask();
    await moot.json(["settings", "--keep", "1"]);
    await hold(moot, { brief: "Newer", members: [{ connection: "api" }, { connection: "voter" }] });
    assert.equal((await moot.json(["list"])).length, 2);
    assert.match(repo.git("branch"), new RegExp(id));
    const { goes } = await moot.json(["delete", id, "--yes"]);
    assert.match(goes.join("\n"), new RegExp(`patches.*branch moot/${id} .*unapplied`, "s"));
    assert.doesNotMatch(repo.git("branch") + repo.git("worktree", "list"), new RegExp(id));
    assert.ok(!existsSync(join(`${moot.dataDir}-work`, id)));
  },
);
