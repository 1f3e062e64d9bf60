import iconv from "iconv-lite";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createDeflate } from "node:zlib";
import { fixture, pdfOfStreams, read, zipOf } from "./support.ts";

/** Changes the record of `name` in a zip's central directory. */
function patchEntry(zip, name, patch) {
  const record = Buffer.from(zip).lastIndexOf(name) - 46;
  patch(new DataView(zip.buffer, record));
  return zip;
}

Deno.test("a zip's documents are read, and each faulty entry is skipped by name", async () => {
  const zip = zipOf({
    "src/main.py": "print('hello')\n",
    "src/__init__.py": "",
    "terms/agreement.docx": fixture("agreement.docx"),
    "terms/form.pdf": fixture("form_and_scans.pdf"),
    "__MACOSX/._main.py": "litter",
    "../up.txt": "SKIPPED",
    "a\\..\\..\\windows.txt": "SKIPPED",
    "/root.txt": "SKIPPED",
    "link.txt": [new TextEncoder().encode("SKIPPED"), { os: 3, attrs: 0o120777 << 16 }],
    "locked.txt": "SKIPPED",
    "inner.zip": zipOf({ "deep.txt": "SKIPPED" }),
    "bomb.txt": "SKIPPED ".repeat(1_000_000),
    "liar.txt": "SKIPPED ".repeat(1000),
    "huge.txt": "SKIPPED",
    "app/.env": "SKIPPED",
  });
  patchEntry(zip, "locked.txt", (record) => record.setUint16(8, 1, true));
  patchEntry(zip, "liar.txt", (record) => record.setUint32(24, 10, true));
  patchEntry(zip, "huge.txt", (record) => record.setUint32(24, 3e9, true));
  const { text, warnings } = await read("bundle.zip", zip);
  assert.match(text, /^\[File: src\/main.py\]\nprint\('hello'\)\n\n\[File: src\/__init__.py\]/);
  assert.match(text, /\[File: terms\/agreement.docx\]\n# Supply agreement/);
  assert.doesNotMatch(text, /SKIPPED|litter/);
  assert.deepEqual(warnings, [
    "In terms/form.pdf: No text was read from the scans or pictures on pages 2, 4.",
    "Skipped ../up.txt, a/../../windows.txt, /root.txt: Its path climbs out of the archive.",
    "Skipped link.txt: It is a link.",
    "Skipped locked.txt: It is locked with a password.",
    "Skipped inner.zip: It is an archive within an archive.",
    "Skipped bomb.txt, huge.txt: It unpacks to too much.",
    "Skipped liar.txt: It is damaged or cut short.",
    "Skipped app/.env: It looks secret; to send it, attach it by itself with --include.",
  ]);
});

Deno.test("a zip with nothing readable says why", async () => {
  const zip = patchEntry(zipOf({ "a.txt": "x" }), "a.txt", (entry) => entry.setUint16(8, 1, true));
  assert.match((await read("a.zip", zip)).problem, /a.txt: It is locked with a password/);
  assert.match((await read("a.zip", zipOf({}))).problem, /empty/);
});

Deno.test("entries past the count limit are named", async () => {
  const files = Object.fromEntries(Array.from({ length: 2030 }, (_, at) => [`f${at}.txt`, "text"]));
  const { text, warnings } = await read("many.zip", zipOf(files));
  assert.equal(text.match(/\[File: /g).length, 2000);
  assert.match(warnings[0], /^Skipped f2000.txt, .* and 10 more: Only the first 2000/);
});

Deno.test("entry names in a legacy code page are decoded", async () => {
  const name = "会議の資料と議事録について.txt";
  const raw = iconv.encode(name, "shift_jis");
  const standIn = "x".repeat(raw.length);
  const zip = Buffer.from(zipOf({ [standIn]: "hello" }));
  for (const at of [zip.indexOf(standIn), zip.lastIndexOf(standIn)]) zip.set(raw, at);
  assert.equal((await read("a.zip", zip)).text, `[File: ${name}]\nhello`);
});

Deno.test("a PDF that inflates without end meets the memory cap", async () => {
  const deflate = createDeflate({ level: 1 });
  const spaces = Buffer.alloc(2 ** 24, " ");
  for (let count = 0; count < 100; count++) deflate.write(spaces);
  const pdf = pdfOfStreams([Buffer.concat(await deflate.end().toArray())]);
  assert.match((await read("bomb.pdf", pdf)).problem, /too much memory/);
});
