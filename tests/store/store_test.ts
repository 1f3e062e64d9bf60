import assert from "node:assert/strict";
import { join } from "node:path";
import * as z from "zod";
import { Store } from "../../src/store/store.ts";
import { append, filesWith, outlineOf, scratchStore } from "./support.ts";

const modeOf = (path) => Deno.statSync(path).mode & 0o777;

Deno.test("the data folder is private and has one owner", async () => {
  await using scratch = await scratchStore();
  assert.equal(modeOf(scratch.dataDir), 0o700);
  assert.equal(modeOf(join(scratch.dataDir, "vault.key")), 0o600);
  await assert.rejects(Store.open(scratch.dataDir), { code: "conflict", message: /Another Moot/ });
});

Deno.test("a newer format is refused", async () => {
  await using scratch = await scratchStore();
  await scratch.reopen(async () => {
    await Deno.writeTextFile(join(scratch.dataDir, "format"), "2\n");
    await assert.rejects(Store.open(scratch.dataDir), /newer Moot/);
    await Deno.writeTextFile(join(scratch.dataDir, "format"), "1\n");
  });
});

Deno.test("a table keeps values of any usual size, apart from other tables", async () => {
  await using scratch = await scratchStore();
  const table = scratch.store.table("notes", z.string());
  await scratch.store.table("other", z.string()).put("a", "elsewhere");
  await table.put("b", "—".repeat(100_000));
  await table.put("a", "first");
  assert.deepEqual(await table.list(), ["first", "—".repeat(100_000)]);
  await table.put("b", "short");
  await table.delete("a");
  assert.deepEqual([await table.get("a"), await table.get("b")], [undefined, "short"]);
  await assert.rejects(table.put("c", "x".repeat(1e6)), { code: "too-large" });
});

Deno.test("a sealed secret opens after a restart, and only under its key", async () => {
  await using scratch = await scratchStore();
  const sealed = await scratch.store.vault.seal("sk-sécret");
  await scratch.store.table("keys", z.string()).put("a", sealed);
  await scratch.reopen();
  assert.equal(await scratch.store.vault.open(sealed), "sk-sécret");
  assert.deepEqual(filesWith(scratch.dataDir, "sk-s"), []);
  await scratch.reopen(() => Deno.remove(join(scratch.dataDir, "vault.key")));
  await assert.rejects(scratch.store.vault.open(sealed), /Save the key again/);
});

Deno.test("a log gives back what was appended, whatever its size", async () => {
  await using scratch = await scratchStore();
  const { id } = outlineOf();
  let log = await scratch.store.openLog(id, { create: true });
  assert.deepEqual(await log.read(), []);
  const first = await append(log, [{ text: "a\nb \ud800" }, { text: "語".repeat(1e6) }], 5);
  log.close();
  log = await scratch.store.openLog(id);
  const second = await append(log, [{ text: "last" }], 6);
  assert.deepEqual(await log.read(), [...first, ...second]);
  assert.equal(second[0].seq, 3);
  log.close();
});

const DAMAGE = {
  "an altered word": (bytes) => bytes.fill("X", bytes.indexOf("plain"), bytes.indexOf("plain") + 1),
  "noise": (bytes) => bytes.fill("noise"),
  "a cut file": (bytes) => bytes.subarray(0, 5000),
  "one byte left": (bytes) => bytes.subarray(0, 1),
  "blank pages": (bytes) => bytes.fill(0, 5 * 4096, 9 * 4096),
  "an empty file": (bytes) => bytes.subarray(0, 0),
};
for (const [name, damage] of Object.entries(DAMAGE)) {
  Deno.test(`a log with ${name} is refused, and harms no other`, async () => {
    await using scratch = await scratchStore();
    const hurt = await scratch.add("plain words");
    const whole = await scratch.add("plain too");
    const path = join(scratch.store.folder(hurt), "log.kv");
    await scratch.reopen(() => Deno.writeFile(path, damage(Buffer.from(Deno.readFileSync(path)))));
    await assert.rejects(scratch.passages(hurt), { code: "unavailable", message: /is damaged/ });
    assert.equal((await scratch.passages(whole))[0].text, "plain too");
    await scratch.search.indexer.erase(hurt);
    assert.deepEqual(await scratch.ids("plain"), [whole]);
  });
}

Deno.test("the catalog keeps labels through updates, restarts and the loss of its files", async () => {
  await using scratch = await scratchStore();
  const old = await scratch.add("one");
  const recent = await scratch.add("two");
  await scratch.catalog.label(old, { name: "Kept", pinned: true });
  await scratch.catalog.put(outlineOf({ id: old, status: "running" }));
  const drawer = join(scratch.dataDir, "catalog", `${old.slice(0, 2)}.json`);
  const harms = [
    () => {},
    () => Deno.writeTextFile(drawer, '[{"summ'),
    () => Deno.remove(join(scratch.dataDir, "catalog"), { recursive: true }),
  ];
  for (const harm of harms) {
    await scratch.reopen(harm);
    const listed = scratch.catalog.all().map(({ id, title }) => [id, title]);
    assert.deepEqual(listed, [[old, "Kept"], [recent, "A question"]]);
    assert.deepEqual(scratch.catalog.live().map(({ id }) => id), [old]);
  }
});

Deno.test("an id prefix must name one meeting", async () => {
  await using scratch = await scratchStore();
  for (const id of ["ab0000000000", "ab1000000000"]) await scratch.add("text", { id });
  const { catalog } = scratch;
  assert.equal(catalog.resolve("AB1").id, "ab1000000000");
  assert.throws(() => catalog.resolve("ab"), /ambiguous/);
  for (const none of ["", "c", "../ab"]) {
    assert.throws(() => catalog.resolve(none), { code: "not-found" });
  }
});

Deno.test("a deletion cut short by a crash is finished at the next start", async () => {
  await using scratch = await scratchStore();
  const id = await scratch.add("quokka", { subject: "quokka" });
  await scratch.indexed();
  await scratch.reopen(() => Deno.remove(scratch.store.folder(id), { recursive: true }));
  await scratch.indexed();
  assert.deepEqual(filesWith(scratch.dataDir, "quokka"), []);
  assert.deepEqual(filesWith(scratch.dataDir, id), []);
});

for (const [name, damage] of Object.entries(DAMAGE).slice(1)) {
  Deno.test(`settings with ${name}, and a cut vault key, are named and left alone, and the remedy works`, async () => {
    await using scratch = await scratchStore();
    const id = await scratch.add("plain words");
    await scratch.store.table("notes", z.string()).put("a", "first");
    for (const file of ["settings.kv", "vault.key"]) {
      const path = join(scratch.dataDir, file);
      await scratch.reopen(async () => {
        const whole = Buffer.from(Deno.readFileSync(path));
        const damaged = file === "vault.key" ? whole.subarray(0, 9) : damage(whole);
        Deno.writeFileSync(path, damaged);
        await assert.rejects(
          Store.open(scratch.dataDir),
          ({ message }) =>
            message.startsWith(`${path} is damaged`) && /backup, or move/.test(message),
        );
        assert.ok(damaged.equals(Deno.readFileSync(path)));
        Deno.renameSync(path, `${path}.aside`);
      });
    }
    assert.deepEqual(await scratch.ids("plain"), [id]);
  });
}

Deno.test("a setting that is damaged within the file names the file when it is read", async () => {
  await using scratch = await scratchStore();
  await scratch.store.table("notes", z.array(z.string())).put("a", ["plain"]);
  const path = join(scratch.dataDir, "settings.kv");
  await scratch.reopen(() => {
    const bytes = Buffer.from(Deno.readFileSync(path));
    const at = bytes.indexOf('["plain"]');
    Deno.writeFileSync(path, bytes.fill("X", at, at + 1));
  });
  await assert.rejects(scratch.store.table("notes", z.unknown()).list(), /settings\.kv is damaged/);
});
