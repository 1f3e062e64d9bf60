import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { append, filesWith, outlineOf, scratchStore } from "../store/support.ts";

const TEXTS = {
  english: 'We chose PostgreSQL over\n  SQLite; it’s 100% the C++ team\'s call (NEAR "AND" OR).',
  japanese: "データベースは東京リージョンに置く。ﾊﾝｶｸ",
  greek: "Ο ΟΔΥΣΣΕΥΣ και η İSTANBUL Привет 🦊",
  decomposed: "Cafe\u0301 au lait",
};
const FINDS = {
  "gresq": ["english"],
  "SQLITE postgres": ["english"],
  '"over sqlite"': ["english"],
  "“over   sqli": ["english"],
  '"sqlite over"': [],
  "it's": ["english"],
  "c++ 100% (near": ["english"],
  "sql*": [],
  "s.lite": [],
  "postgres OR 東京": [],
  "-sqlite": [],
  "東": ["japanese"],
  "東京": ["japanese"],
  "ハンカク": ["japanese"],
  "οδυσσευς istanbul ПРИВЕТ": ["greek"],
  "🦊": ["greek"],
  "CAFÉ": ["decomposed"],
  "q": ["english"],
  '""': ["decomposed", "greek", "japanese", "english"],
};

for (const status of ["complete", "running"]) {
  Deno.test(`a ${status} meeting is found by any substring, and nothing is syntax`, async () => {
    await using scratch = await scratchStore();
    for (const [subject, text] of Object.entries(TEXTS)) {
      await scratch.add(text, { subject, status });
    }
    await scratch.indexed();
    for (const [search, expected] of Object.entries(FINDS)) {
      const { meetings } = await scratch.find(search);
      assert.deepEqual(meetings.map(({ title }) => title), expected, search);
    }
  });
}

Deno.test("each term's hit says where it stands, and a phrase never spans two places", async () => {
  await using scratch = await scratchStore();
  const id = await scratch.add([
    { field: "brief", text: "Which queue" },
    { field: "transcript", ref: "e3", text: "Kafka is İİİ too Heavy for us" },
  ]);
  await scratch.catalog.label(id, { tags: ["Infra"] });
  await scratch.indexed();
  assert.deepEqual((await scratch.find("heavy infra")).meetings[0].hits, [
    {
      field: "transcript",
      ref: "e3",
      before: "Kafka is İİİ too ",
      match: "Heavy",
      after: " for us",
    },
    { field: "tags", before: "", match: "Infra", after: "" },
  ]);
  assert.deepEqual(await scratch.ids('"queue kafka"'), []);
  await assert.rejects(scratch.find("x".repeat(501)), /Shorten it/);
});

Deno.test("the index agrees with a plain scan, across segments and shards", async () => {
  await using scratch = await scratchStore();
  const words = await fc.sample(fc.stringMatching(/^[a-fé語]{1,7}$/), { seed: 1, numRuns: 3000 });
  const prose = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 60, size: "max" });
  const texts = (await fc.sample(prose, { seed: 2, numRuns: 140 })).map((list) => list.join(" "));
  const long = Array.from({ length: 20_000 }, (_, n) => n.toString(36)).join(" ");
  texts.splice(126, 0, long);
  const ids = [];
  for (const text of texts) ids.push(await scratch.add(text));
  await scratch.indexed();
  await scratch.reopen();
  const agrees = async (phrase) => {
    const expected = ids.filter((_, n) => texts[n].includes(phrase.trim())).reverse();
    assert.deepEqual(await scratch.ids(`"${phrase}"`), expected, phrase);
  };
  const slices = fc.tuple(fc.constantFrom(...texts), fc.nat(), fc.integer({ min: 1, max: 20 }));
  await fc.assert(
    fc.asyncProperty(slices, ([text, at, length]) => agrees(text.substr(at % text.length, length))),
    { seed: 3, numRuns: 150 },
  );
  for (let at = 31_400; at < 32_100; at += 50) await agrees(long.substr(at, 500));
});

Deno.test("a long text is cut only between whole characters", async () => {
  await using scratch = await scratchStore();
  for (const shift of [1, 2, 3, 4, 5, 6]) {
    await scratch.add("x".repeat(32_000 - shift) + "e\u0301 \n🦊y");
  }
  await scratch.indexed();
  assert.equal((await scratch.ids('"xé 🦊y"')).length, 6);
});

Deno.test("search pages through its results", async () => {
  await using scratch = await scratchStore();
  const ids = [];
  for (const text of ["yes", "no", "yes", "yes"]) ids.push(await scratch.add(text));
  const { search, catalog } = scratch;
  const pages = [0, 2].map((offset) => search.find(catalog.all(), "yes", { offset, limit: 2 }));
  assert.deepEqual(
    (await Promise.all(pages)).map((page) => [page.meetings.map(({ id }) => id), page.more]),
    [[[ids[3], ids[2]], true], [[ids[0]], false]],
  );
});

Deno.test("a meeting that goes on is indexed again", async () => {
  await using scratch = await scratchStore();
  const id = await scratch.add("first session");
  await scratch.indexed();
  const log = await scratch.store.openLog(id);
  await append(log, [{ field: "answer", text: "reconvened" }], 2);
  log.close();
  await scratch.catalog.put(outlineOf({ id, seq: 2 }));
  await scratch.indexed();
  assert.ok(scratch.search.indexer.places(id));
  assert.deepEqual(await scratch.ids("first reconvened"), [id]);
});

const HARMS = {
  "a missing index": (data) => Deno.remove(join(data, "search"), { recursive: true }),
  "blanked filters": (data) => Deno.writeFile(join(data, "search/0.bits"), new Uint8Array(2 ** 23)),
  "a garbled shard": (data) => Deno.writeTextFile(join(data, "search/0.json"), "{"),
  "a cut segment": (data, id) => Deno.truncate(join(data, "meetings", id, "search/0.txt"), 3),
  "lost segments": (data, id) =>
    Deno.remove(join(data, "meetings", id, "search"), { recursive: true }),
};
for (const [name, harm] of Object.entries(HARMS)) {
  Deno.test(`${name} loses no result, and is mended`, async () => {
    await using scratch = await scratchStore();
    const other = await scratch.add("a wombat too");
    const id = await scratch.add("the wombat");
    const whileRunning = () => harm(scratch.dataDir, id);
    for (const inflict of [whileRunning, () => scratch.reopen(whileRunning)]) {
      await scratch.indexed();
      await inflict();
      assert.deepEqual(await scratch.ids("wombat"), [id, other]);
      await scratch.indexed();
      assert.deepEqual(await scratch.ids("wombat"), [id, other]);
      await scratch.indexed();
      assert.ok([id, other].every((id) => scratch.search.indexer.places(id)));
    }
  });
}

Deno.test("a removed meeting leaves no word and no filter bit, indexed or not", async () => {
  await using scratch = await scratchStore();
  for (const wait of [scratch.indexed, () => {}]) {
    const id = await scratch.add("the Quokka speaks".repeat(20_000), { subject: "quokka" });
    await scratch.catalog.label(id, { name: "Quokka", tags: ["quokka"], project: "quokka" });
    await wait();
    await scratch.search.indexer.erase(id);
    await scratch.indexed();
    assert.deepEqual(filesWith(scratch.dataDir, "quokka"), []);
    assert.ok(Deno.readFileSync(join(scratch.dataDir, "search/0.bits")).every((byte) => !byte));
  }
});

Deno.test("an index of an older layout is deleted, even if nothing takes its place", async () => {
  await using scratch = await scratchStore();
  const id = await scratch.add("the quokka speaks");
  await scratch.indexed();
  const index = join(scratch.dataDir, "search");
  await scratch.reopen(async () => {
    const shard = JSON.parse(await Deno.readTextFile(join(index, "0.json")));
    await Deno.writeTextFile(join(index, "0.json"), JSON.stringify({ ...shard, layout: 1 }));
    await Deno.remove(join(scratch.dataDir, "meetings", id), { recursive: true });
  });
  await scratch.indexed();
  assert.deepEqual([...Deno.readDirSync(index)], []);
});
