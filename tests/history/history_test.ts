import assert from "node:assert/strict";
import { recalledRowsOf } from "../../src/contract/history.ts";
import { LabelChange } from "../../src/contract/history_requests.ts";
import { History } from "../../src/history/history.ts";
import { STATUSES } from "../../src/rules/core/log.ts";
import { roomOn } from "../../src/store/space.ts";
import { scratchStore } from "../store/support.ts";

const GIB = 1024 ** 3;

async function scratchHistory(meetings) {
  const scratch = await scratchStore();
  const history = new History(scratch.store, scratch.catalog, scratch.search, {
    read: () => Promise.reject(new Error("Only the catalog knows these meetings")),
    exclusive: (_id, action) => action(),
  });
  const ids = {};
  for (const [subject, { text = subject, ...fields }] of Object.entries(meetings)) {
    ids[subject] = await scratch.add(text, { subject, ...fields });
  }
  const left = () => scratch.catalog.all().map(({ subject }) => subject).sort().join("");
  return Object.assign(scratch, { history, id: ids, left });
}

const asksAbout = (subjects) => (error) => {
  assert.equal(error.code, "needs-confirmation");
  assert.deepEqual(error.details.first.map(({ subject }) => subject), subjects);
  return true;
};

Deno.test("the room follows the published arithmetic", () => {
  const sizes = Array.from({ length: 10 }, (_, n) => (10 - n) * 1024 ** 2);
  assert.deepEqual(roomOn({ disk: 100 * GIB, free: 19 * GIB }, sizes, 7), {
    disk: 100 * GIB,
    free: 19 * GIB,
    reserve: 10 * GIB,
    growth: 9 * GIB,
    unit: 9 * 1024 ** 2,
    kept: 7,
    room: 7 + 1024,
  });
  assert.equal(roomOn({ disk: 10 * GIB, free: 8 * GIB }, [], 0).room, 4 * 4096);
  assert.equal(roomOn({ disk: 10 * GIB, free: GIB }, sizes, 7).room, 7);
});

Deno.test("labels are tidied, share one spelling, and an empty name restores the brief", async () => {
  await using scratch = await scratchHistory({ a: {}, b: {} });
  const label = (id, change) => scratch.history.label(id, LabelChange.parse(change));
  await label(scratch.id.a, { tags: ["Auth"], project: "Shop" });
  const named = await label(scratch.id.b, {
    name: " Two\n lines\x1b ",
    tags: ["auth", " db ", "DB", ""],
    project: "shop",
  });
  assert.deepEqual([named.title, named.tags, named.project], ["Two lines", ["Auth", "db"], "Shop"]);
  const { tags, projects } = await scratch.history.overview(false);
  assert.deepEqual([tags[0], projects], [{ name: "Auth", count: 2 }, [{ name: "Shop", count: 2 }]]);
  assert.equal((await scratch.history.list({ tags: ["AUTH", "db"] })).meetings.length, 1);
  const cleared = await label(scratch.id.b, { name: "", project: "" });
  assert.deepEqual([cleared.title, cleared.tags, cleared.project], ["b", ["Auth", "db"], null]);
});

Deno.test("by default nothing is ever removed", async () => {
  await using scratch = await scratchHistory({ a: {}, b: {} });
  await scratch.history.makeRoom();
  assert.equal(scratch.left(), "ab");
  assert.deepEqual((await scratch.history.retention()).next, []);
});

Deno.test("a limit warns first, takes the oldest, and spares the protected", async () => {
  await using scratch = await scratchHistory({
    p: {},
    x: {},
    r: { status: "running" },
    u: { unapplied: true },
    a: {},
    b: {},
    c: {},
  });
  const { history, id, left } = scratch;
  await history.label(id.p, { pinned: true });
  await history.label(id.x, { archived: true });
  await assert.rejects(history.setKeep(3), asksAbout(["a", "b"]));
  assert.deepEqual([left(), (await history.retention()).keep], ["abcprux", "all"]);
  await history.setKeep(4, true);
  assert.equal(left(), "bcprux");
  assert.equal((await history.overview(false)).next[0].subject, "b");
  await history.makeRoom();
  assert.equal(left(), "cprux");
  await history.setKeep(1, true);
  await history.makeRoom();
  assert.equal(left(), "prux");
});

Deno.test("no limit removes a meeting that can be resumed", async () => {
  const unfinished = STATUSES.filter((status) => status !== "complete");
  await using scratch = await scratchHistory(
    Object.fromEntries([...unfinished, "complete"].map((status) => [status, { status }])),
  );
  await assert.rejects(scratch.history.setKeep(1), asksAbout(["complete"]));
  await scratch.history.setKeep(1, true);
  await scratch.history.makeRoom();
  assert.equal(scratch.left(), unfinished.toSorted().join(""));
});

Deno.test("demos make way first, and a real meeting never makes way for one", async () => {
  const demo = { simulated: true };
  await using scratch = await scratchHistory({
    a: {},
    b: {},
    d: { ...demo, status: "paused" },
    p: demo,
    r: { ...demo, status: "running" },
  });
  const { history, id, left } = scratch;
  await history.label(id.p, { pinned: true });
  await history.setKeep(4);
  await history.makeRoom();
  assert.equal(left(), "abpr");
  await history.setKeep(2);
  await history.makeRoom(demo);
  await history.label(id.p, { pinned: false });
  assert.equal(left(), "abpr");
  await history.makeRoom();
  assert.equal(left(), "br");
});

for (const label of ["pinned", "archived"]) {
  Deno.test(`a meeting no longer ${label} says what would go, and is not what goes`, async () => {
    await using scratch = await scratchHistory({ a: {}, b: {}, c: {} });
    const { history, id, left } = scratch;
    await history.label(id.a, { [label]: true });
    await history.setKeep(2);
    await assert.rejects(history.label(id.a, { [label]: false }), asksAbout(["b"]));
    assert.deepEqual([left(), scratch.catalog.get(id.a)[label]], ["abc", true]);
    await history.label(id.a, { [label]: false }, true);
    assert.equal(left(), "ac");
  });
}

Deno.test("a pinned or running meeting is not deleted; listeners hear of one that is", async () => {
  await using scratch = await scratchHistory({ a: {}, p: {}, r: { status: "running" } });
  const { history, id, left } = scratch;
  const heard = [];
  history.onDelete((id) => heard.push(id));
  await history.label(id.p, { pinned: true });
  await assert.rejects(history.delete(id.p), /Unpin it/);
  await assert.rejects(history.delete(id.r), /Stop it/);
  await history.delete(id.a);
  assert.deepEqual([left(), heard], ["pr", [id.a]]);
});

Deno.test("recall keeps a decision whose follow-up is unfinished, and leaves that out", async () => {
  const verdict = { code: "approved", label: "Approved" };
  const session = (session, question, verdict, entry) => (
    { session, question, verdict, firstEntry: entry, answerEntry: entry, updatedAt: 1 }
  );
  await using scratch = await scratchHistory({
    auth: {
      status: "failed",
      sessions: [session(1, "auth", verdict, "e1"), session(2, "And then?", null, "e2")],
      text: [
        { field: "brief", text: "auth" },
        { field: "transcript", text: "Use sessions.", ref: "e1" },
        { field: "answer", text: "A draft that had no vote.", ref: "e2" },
      ],
    },
  });
  const [found] = await scratch.history.recall.find("auth");
  assert.equal(found.decided, "Use sessions.");
  assert.deepEqual(recalledRowsOf(found).map((row) => [row.title, row.verdict, row.decided]), [
    ["auth", verdict, "Use sessions."],
  ]);
});

Deno.test("recall gives real decisions, those about the words first", async () => {
  const passages = (brief, transcript) => [
    { field: "transcript", text: transcript },
    { field: "brief", text: brief },
    { field: "answer", text: `On ${brief}: yes` },
  ];
  await using scratch = await scratchHistory({
    about: { text: passages("auth", "auth again"), procedure: "jury" },
    aside: { text: passages("caching", "auth came up") },
    demo: { text: passages("auth", ""), simulated: true },
    unfinished: { text: passages("auth", ""), status: "paused" },
  });
  await scratch.history.label(scratch.id.about, { archived: true });
  assert.deepEqual(
    (await scratch.history.recall.find("AUTH")).map((one) => [one.title, one.decided]),
    [
      ["about", "On auth: yes"],
      ["aside", "On caching: yes"],
    ],
  );
});
