import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { decodeSource, encodeLike } from "../../src/workspace/encodings.ts";
import { makeRepo } from "../support/repo.ts";
import { changeOf, opened, scratchSite } from "./support.ts";

const GERMAN = "Größe überschritten, bitte später prüfen";
const CHINESE = "余额不足，无法完成这次支付，请先充值";
const SAMPLES = [
  ["cp1252", GERMAN],
  ["gbk", CHINESE],
  ["shift_jis", "残高が不足しています。表示を確認してください"],
  ["windows-1251", "Недостаточно средств на счёте"],
  ["utf-8", CHINESE, { addBOM: true }],
  ["utf-16le", `上${CHINESE}`, { addBOM: true }],
  ["utf-16be", GERMAN, { addBOM: true }],
  ["utf-16le", GERMAN],
];

for (const [encoding, message, options] of SAMPLES) {
  Deno.test(`source in ${encoding}${options ? " with a BOM" : ""} is read as text, and written back as it was`, async () => {
    await using site = await scratchSite();
    const line = (call) => `${call}("${message}");`;
    const source = (call) => `int limit = 1;\n${line(call)}\n`;
    const saved = (call) => iconv.encode(source(call).replaceAll("\n", "\r\n"), encoding, options);
    const repo = makeRepo(site.project, { "pay.c": saved("puts") });
    repo.write({ "pay.c": saved("warn") });
    const { text, withheld } = await changeOf(site);
    assert.ok(text.includes(`\n-${line("puts")}\r\n+${line("warn")}\r\n`), text);
    assert.deepEqual(withheld, []);

    await using meeting = await opened(site, {
      level: "workspace-write",
      acknowledge: true,
      shell: false,
    });
    assert.equal(
      await meeting.use("read_file", { path: "pay.c" }),
      `1\tint limit = 1;\n2\t${line("warn")}`,
    );
    for (const pattern of [message.slice(0, 5), "warn"]) {
      assert.equal(await meeting.use("search", { pattern }), `pay.c:2:${line("warn")}`);
    }
    const [{ found }] = await meeting.workspace.lookUp([{
      file: "pay.c",
      line: 2,
      quote: line("warn"),
    }], null);
    assert.equal(found.evidence, "verified");

    const access = await meeting.workspace.implement(null);
    const written = () => readFileSync(join(access.boundary.folder, "pay.c"));
    await meeting.use("edit_file", {
      path: "pay.c",
      old_text: `1;\n${line("puts")}`,
      new_text: `1;\n${line("log")}`,
    }, access);
    assert.deepEqual(written(), saved("log"));
    await meeting.use("write_file", { path: "pay.c", content: source("die") }, access);
    assert.deepEqual(written(), saved("die"));
    if (encoding.startsWith("utf")) return;
    const refusal = await meeting.use("write_file", { path: "pay.c", content: "🙂" }, access);
    assert.match(refusal, /Nothing was written.*cannot hold "🙂"/);
    assert.deepEqual(written(), saved("die"));
  });
}

Deno.test("a change of encoding alone is said to be one", async () => {
  await using site = await scratchSite();
  makeRepo(site.project, { a: iconv.encode(CHINESE, "gbk") }).write({ a: CHINESE });
  assert.equal((await changeOf(site)).text, "diff --git a/a b/a\nEncoding: was gbk, is utf-8.\n");
});

Deno.test("line ends that git converts are no change in a legacy file", async () => {
  await using site = await scratchSite();
  const saved = (limit) => iconv.encode(`${GERMAN}\r\nlimit = ${limit}\r\n`, "cp1252");
  makeRepo(site.project, { ".gitattributes": "a text eol=crlf\n", a: saved(1) }).write({
    a: saved(2),
  });
  assert.ok((await changeOf(site)).text.endsWith(`\n ${GERMAN}\n-limit = 1\n+limit = 2\n`));
});

Deno.test("lines that are not edited keep their bytes: mixed ends, and a stray byte in UTF-8", async () => {
  const file = (last) =>
    Buffer.concat([Buffer.from(`${CHINESE}\n\r\n`), Buffer.of(0xe9), Buffer.from(`\n\n${last}\n`)]);
  const text = await decodeSource(file("old"));
  assert.ok(text.startsWith(CHINESE));
  assert.deepEqual(
    await encodeLike(file("old"), text.replace("old", "new").replace("\r", "")),
    file("new"),
  );
});
