import assert from "node:assert/strict";
import { lstatSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { parse } from "yaml";
import { memoryCap, setProviders } from "../../src/integrations/hermes/files.ts";
import { editMemory, isMirror, withMirror } from "../../src/integrations/hermes/memory.ts";
import { providersFor } from "../../src/integrations/hermes/providers.ts";

async function scratchHome() {
  const home = await Deno.makeTempDir();
  return { home, [Symbol.asyncDispose]: () => Deno.remove(home, { recursive: true }) };
}

Deno.test("mirrors stay within the cap, cannot forge an entry and evict only each other", async () => {
  const text = fc.array(fc.constantFrom("\n§\n", "word ", "😀", "\u200b", "x".repeat(90)))
    .map((parts) => `Verdict ${parts.join("")}`);
  const notes = fc.array(fc.nat(700).map((length) => `Note ${"n".repeat(length)}`), {
    maxLength: 5,
  });
  const size = (entries) => [...entries.join("\n§\n")].length;
  await fc.assert(
    fc.property(notes, fc.array(text, { maxLength: 30, size: "max" }), (own, verdicts) => {
      const after = verdicts.reduce((all, said, n) => withMirror(all, `id${n}`, [said], 2200), own);
      assert.deepEqual(after.join("\n§\n").split("\n§\n").filter((e) => e && !isMirror(e)), own);
      assert.ok(size(after) <= Math.max(2200, size(own)));
      assert.ok(size(after.filter(isMirror)) <= 1100);
      if (verdicts.length && size(own) < 1800) {
        assert.ok(after.at(-1).startsWith(`[Moot id${verdicts.length - 1}] Verdict`));
      }
    }),
    { seed: 1 },
  );
});

Deno.test("a later verdict of the same meeting replaces its mirror", () => {
  const entries = withMirror(withMirror(["Note"], "a", ["First"], 2200), "a", ["Second"], 2200);
  assert.deepEqual(entries, ["Note", "[Moot a] Second"]);
});

Deno.test("a mirror waits for Hermes' lock, and keeps what Hermes wrote under it", async () => {
  await using scratch = await scratchHome();
  const file = join(scratch.home, "memories/MEMORY.md");
  await editMemory(scratch.home, () => ["First note"]);
  const lock = await Deno.open(`${file}.lock`, { write: true });
  await lock.lock(true);
  const refused = Promise.withResolvers();
  const { tryLock } = Deno.FsFile.prototype;
  Deno.FsFile.prototype.tryLock = function (exclusive) {
    Deno.FsFile.prototype.tryLock = tryLock;
    return tryLock.call(this, exclusive).finally(refused.resolve);
  };
  const mirroring = editMemory(scratch.home, (entries) => withMirror(entries, "a", ["Yes"], 2200));
  await Promise.race([refused.promise, mirroring]);
  writeFileSync(file, "First note\r\n§\r\nSecond note\r\n");
  lock.close();
  await mirroring;
  assert.equal(readFileSync(file, "utf8"), "First note\n§\nSecond note\n§\n[Moot a] Yes");
});

Deno.test("providers go into a config as people save it, and the rest of it stays", async () => {
  await using scratch = await scratchHome();
  const [link, file] = ["config.yaml", "linked.yaml"].map((name) => join(scratch.home, name));
  symlinkSync(file, link);
  const own = "# Mine\napprovals:\n  mode: off\nkey: y\nmemory:\n  memory_char_limit: 4000\n";
  const entry = { api: "http://127.0.0.1:1/v1", models: ["on", "1.10"] };
  for (
    const text of [
      "",
      "# Only a comment\n",
      own,
      `\ufeff${own.replaceAll("\n", "\r\n")}`,
      `${own}providers:\n`,
      `${own}providers: {}\n`,
      `${own}providers:\n  mine: { api: x }\n  moot-old: { api: x }\n`,
    ]
  ) {
    writeFileSync(file, text);
    await setProviders(scratch.home, { "moot-new": entry });
    const once = readFileSync(file, "utf8");
    const mine = text.includes("mine:") && { mine: { api: "x" } };
    assert.deepEqual(parse(once, { version: "1.1" }).providers, { ...mine, "moot-new": entry });
    if (text.includes("# Mine")) assert.ok(once.includes(own), once);
    assert.equal(await memoryCap(scratch.home), text.includes("4000") ? 4000 : 2200);
    await setProviders(scratch.home, { "moot-new": entry });
    assert.equal(readFileSync(file, "utf8"), once);
  }
  assert.ok(lstatSync(link).isSymbolicLink());
  writeFileSync(file, "model: [unclosed");
  await assert.rejects(setProviders(scratch.home, {}), /config\.yaml cannot be read: [^\n]*$/);
  assert.equal(readFileSync(file, "utf8"), "model: [unclosed");
});

Deno.test("each address is one provider, and a vendor's variable goes only to the vendor", () => {
  const providers = providersFor([
    { type: "codex" },
    { type: "openai", model: "a" },
    { type: "openai", model: "b", sealedKey: "sealed" },
    { type: "openai", model: "c", baseUrl: "https://proxy.example/v1", sealedKey: "sealed" },
  ]);
  assert.deepEqual(providers.map(({ name, models, keyVariable }) => [name, models, keyVariable]), [
    ["moot-openai", ["a", "b"], "OPENAI_API_KEY"],
    ["moot-openai-2", ["c"], "MOOT_OPENAI_2_KEY"],
    ["moot-ollama", [], null],
  ]);
});
