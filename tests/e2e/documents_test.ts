import assert from "node:assert/strict";
import { join } from "node:path";
import { BURIED_FACT, council, filler, fixture, longPdf } from "../documents/support.ts";
import { filesWith } from "../store/support.ts";
import { quoteFrom, reply } from "../support/fake_provider/mod.ts";
import { scratchMoot, until } from "../support/moot.ts";

const ask = (brief, ...flags) => ["ask", brief, "--cycles", "1", ...flags];
const OVERSIZED = new Uint8Array(50 * 1024 * 1024 + 1);
const PNG = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, ...new Uint8Array(200));

Deno.test("documents read prints the text, or the cause, and starts no server", async () => {
  await using moot = await scratchMoot();
  const read = async (name, content) => {
    if (content) await Deno.writeFile(join(moot.cwd, name), content);
    return await moot.run(["documents", "read", name]);
  };
  const form = await read("Déclaration 2027.PDF", fixture("form_and_scans.pdf"));
  assert.equal(form.code, 0);
  assert.match(form.stdout, /^\[Page 1\]\nApplicant:/);
  assert.match(form.stderr, /^Déclaration 2027.PDF: .* 2 scanned pages\.\n$/);
  const refusals = [
    [await read("photo.png", PNG), /photo.png: It is damaged/],
    [await read("scan.pdf", fixture("scan_formats.pdf")), /scan.pdf: It has no text.* can see/],
    [await read("big.txt", OVERSIZED), /big.txt: It is over 50 MB/],
    [await read("missing.pdf"), /missing.pdf: No such file/],
    [await read("."), /It is a folder/],
  ];
  for (const [{ code, stdout, stderr }, cause] of refusals) {
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, cause);
  }
  await assert.rejects(moot.server(), Deno.errors.NotFound);
});

Deno.test("page 400 of 500 reaches every member, and the verdict names what did not", async () => {
  await using run = await council();
  const flags = run.attach({
    "contract.pdf": longPdf(),
    "form.pdf": fixture("form_and_scans.pdf"),
  });
  const brief = "What do we owe if the turbine is commissioned late?";
  const { code, stdout, stderr } = await run.moot.run(ask(brief, ...flags));
  assert.equal(code, 0, stderr);
  assert.ok(run.provider.requests.length >= 6);
  for (const { text } of run.provider.requests) {
    assert.ok(text.includes(BURIED_FACT) && text.includes("applicant: FIELD value"));
    assert.match(text, /^Image 2: form.pdf, page 4$/m);
    assert.match(text, /\[Page 400\]|page 400/);
  }
  assert.match(stdout, /contract.pdf: [\d,]+ of 1,7\d\d,\d+ characters were shown/);
});

Deno.test("nothing starts with an attachment that could not be read", async () => {
  await using run = await council();
  const { moot } = run;
  for (
    const [command, files, cause] of [
      ["ask", { "photo.png": PNG }, /photo.png could not be read: It is damaged/],
      ["jury", { "notes.txt": "Fine.", "blank.txt": "\n" }, /blank.txt could not be read/],
      ["jury", { "dump.txt": OVERSIZED }, /dump.txt: It is over 50 MB/],
    ]
  ) {
    const { code, stderr } = await moot.run([command, "Safe?", "--yes", ...run.attach(files)]);
    assert.match(stderr, cause);
    assert.equal(code, 1);
  }
  assert.deepEqual([...Deno.readDirSync(join(moot.dataDir, "uploads"))], []);

  const { id } = await (await moot.fetch("/api/documents?name=photo.png", { body: PNG })).json();
  for (const [route, field] of [["meetings", "brief"], ["juries", "question"]]) {
    const body = { [field]: "Safe?", attachments: [id] };
    const response = await moot.fetch(`/api/${route}`, { body });
    assert.match((await response.json()).error.message, /photo.png could not be read/);
    assert.equal(response.status, 400);
  }
  assert.deepEqual([run.provider.requests, await moot.json(["list"])], [[], []]);
});

Deno.test("a member searches beyond its prompt, and its quotes are checked", async () => {
  await using run = await council(({ step, toolResults, entries, seat }) => {
    if (step !== "floor") return;
    if (!toolResults.length) {
      return { toolCalls: [{ name: "search_documents", input: { query: "turbine" } }] };
    }
    return reply("The contract settles it.", {
      stance: "agree",
      answers: quoteFrom(entries.find(({ by }) => by !== `Member ${seat}`)),
      evidence: [BURIED_FACT, "No penalty is ever due under this contract."]
        .map((quote) => ({ document: "terms.txt", quote })),
    });
  });
  const flags = run.attach({ "terms.txt": filler(6000).with(4999, BURIED_FACT).join("\n") });
  const { id } = await run.moot.json(ask("Summarise.", ...flags));
  assert.ok(!run.provider.requests[0].text.includes(BURIED_FACT));
  const { toolResults } = run.provider.requests.find(({ toolResults }) => toolResults.length);
  assert.ok(JSON.stringify(toolResults).includes(BURIED_FACT));
  const { stdout } = await run.moot.run(["export", id, "--format", "record"]);
  const found = [...stdout.matchAll(/"evidence":"([\w-]+)"/g)].map(([, status]) => status);
  assert.deepEqual(found, ["verified", "not-found", "verified", "not-found"]);
  assert.match(stdout, /"line":5000/);
});

Deno.test("text stays for reconvening until the owner removes it", async () => {
  await using run = await council();
  const { moot, provider } = run;
  const secret = "quetzalcoatlus";
  const flags = run.attach({ "notes.txt": `The codeword is ${secret}.` });
  const hits = async () => (await moot.json(["list", "--search", secret])).length;

  assert.equal((await moot.run(["ask", "Q", "--members", "Ada,nobody", ...flags])).code, 1);
  assert.deepEqual(await filesWith(moot.dataDir, secret), []);

  const { id } = await moot.json(ask("Decide.", ...flags));
  assert.deepEqual([...Deno.readDirSync(join(moot.dataDir, "uploads"))], []);
  await moot.json(["reconvene", id, "Again."]);
  assert.ok(provider.requests.at(-1).text.includes(secret));
  await until(hits, "the document to be searchable");

  assert.match((await moot.run(["documents", "forget", id])).stderr, /notes.txt.*--yes/);
  assert.equal((await moot.json(["documents", "forget", id, "--yes"])).kept, false);
  assert.equal(await hits(), 0);
  assert.deepEqual(await filesWith(moot.dataDir, secret), []);
  const { stdout } = await moot.run(["reconvene", id, "Once more."]);
  assert.ok(!provider.requests.at(-1).text.includes(secret));
  assert.match(stdout, /notes.txt was not read: Its text was removed/);
});

Deno.test("uploads keep to their limits, get distinct names and expire", async () => {
  await using run = await council();
  const { moot } = run;
  const call = async (route, init) => {
    const response = await moot.fetch(`/api${route}`, init);
    return { status: response.status, ...await response.json() };
  };
  const upload = (name, body) => call(`/documents?name=${encodeURIComponent(name)}`, { body });
  const uploads = join(moot.dataDir, "uploads");

  assert.equal((await upload("big.txt", new Blob([OVERSIZED]).stream())).status, 413);
  assert.deepEqual([...Deno.readDirSync(uploads)], []);
  assert.equal((await call("/documents/..%2Fserver/preview")).status, 404);

  const first = await upload("../a\nb.txt", "one");
  const second = await upload("A b.txt", "two");
  assert.equal((await call(`/documents/${first.id}/preview`)).text, "one");
  const body = { brief: "Compare.", attachments: [first.id, second.id] };
  const { id } = await call("/meetings", { body });
  const { documents } = await call(`/meetings/${id}/documents`);
  assert.deepEqual(documents.map(({ name }) => name), ["a b.txt", "A b (2).txt"]);
  assert.match((await call("/meetings", { body })).error.message, /already used/);
  const many = Object.fromEntries(Array.from({ length: 21 }, (_, at) => [`${at}.txt`, "text"]));
  assert.match((await moot.run(ask("Q", ...run.attach(many)))).stderr, /takes 20 files/);

  const stale = await upload("stale.txt", "old");
  const yesterday = new Date(Date.now() - 25 * 60 * 60 * 1000);
  for (const { name } of Deno.readDirSync(uploads)) {
    await Deno.utime(join(uploads, name), yesterday, yesterday);
  }
  const fresh = await upload("fresh.txt", "new");
  await moot.run(["server", "restart", "--yes"]);
  await until(async () => (await call(`/documents/${stale.id}`)).status === 404, "the sweep");
  assert.equal((await call(`/documents/${fresh.id}`)).name, "fresh.txt");
});
