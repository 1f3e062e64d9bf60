// The fixtures were written by python-docx, openpyxl, python-pptx and ReportLab, and converted to
// the other formats by LibreOffice.
import iconv from "iconv-lite";
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { SHARED } from "../support/moot.ts";
import { amended, assertHas, filler, fixture, read, textOf } from "./support.ts";

const SAMPLES = join(SHARED, "documents");
Deno.test("public samples read as expected", { ignore: !existsSync(SAMPLES) }, async () => {
  const samples = JSON.parse(await Deno.readTextFile(join(SAMPLES, "expected.json")));
  const causes = { password: /password/ };
  for (const { file, contains, problem } of samples) {
    const result = await read(file, await Deno.readFile(join(SAMPLES, file)));
    if (problem === "no-text") assert.ok(result.imageOnly && result.images.length, file);
    else if (problem) assert.match(result.problem, causes[problem], file);
    else assertHas(result.text, contains, file);
  }
});

Deno.test("word-processor files keep tables, headers, comments, fields and punctuation", async () => {
  for (const name of ["docx", "doc", "odt", "rtf"].map((kind) => `agreement.${kind}`)) {
    const text = await textOf(name);
    assertHas(text, [
      "The fee is $5 * 3 [net] for snake_case <b> and C:\\temp costs $9.",
      "| Item | Note | Price |\n| Bolt |  | 4.50 |",
      "1. First\n2. Second",
      "[Page headers and footers]\nHEADER confidential & draft\nFOOTER Zürich office",
      ...["COMMENT too low", "Customer: CONTROL value", "Form: FORMFIELD value"],
      "INSERTED sixty days",
    ], name);
    assert.match(text, /(~~|Deleted by Legal: )DELETED thirty days/, name);
    assert.equal(text.split("DELETED").length, 2, name);
  }
});

Deno.test("a raised digit does not join the number before it", async () => {
  for (const name of ["docx", "doc", "odt", "rtf", "pdf"].map((kind) => `agreement.${kind}`)) {
    assertHas(await textOf(name), ["Area 10²"], name);
  }
});

Deno.test("a word with a pronunciation guide is kept", async () => {
  const ruby = "<w:ruby><w:rt><w:r><w:t>とうきょう</w:t></w:r></w:rt>" +
    "<w:rubyBase><w:r><w:t>東京</w:t></w:r></w:rubyBase></w:ruby>";
  const file = amended(
    "agreement.docx",
    "word/document.xml",
    (xml) => xml.replace("<w:t>First</w:t>", ruby),
  );
  assertHas((await read("a.docx", file)).text, ["1. 東京\n"]);
});

Deno.test("a file embedded in a document is named as unread", async () => {
  const file = amended("agreement.docx", "word/embeddings/terms.pdf", () => "%PDF-");
  assert.deepEqual((await read("a.docx", file)).warnings, [
    "Files embedded in it were not read: terms.pdf.",
  ]);
  assert.deepEqual((await read("deck.pptx", fixture("deck.pptx"))).warnings, []);
});

Deno.test("workbooks keep sheet names, hidden cells and comments", async () => {
  for (const name of ["budget.xlsx", "budget.xls", "budget.ods"]) {
    assertHas(await textOf(name), [
      "[Sheet: Budget 2027]\n| Item | Cost | HIDDENCOL |\n| Rent | 1200.5 | x |\n| HIDDENROW | 1 |",
      ...["| When | 2027-03-01 |", "B2: CELLCOMMENT up 5%", "HIDDENSHEET", "|  |  | LAST |"],
    ], name);
  }
});

Deno.test("a workbook keeps long numbers, print headers and formulas without a result", async () => {
  const file = amended(
    "budget.xlsx",
    "xl/worksheets/sheet1.xml",
    (xml) => xml.replace("1200.5", "4006381333931"),
  );
  const { text } = await read("b.xlsx", file);
  assertHas(text, ["| 4006381333931 |", "\nSHEETHEADER", "| Total | =SUM(B2:B3) |"]);
});

Deno.test("presentations keep slide numbers, speaker notes and tables", async () => {
  for (const name of ["deck.pptx", "deck.odp"]) {
    assertHas(await textOf(name), [
      "[Slide 1]\n\n## TITLE one",
      "[Speaker notes]\nNOTES here\n\n[Slide 2]\n\nGROUPED",
      ...["[Slide 3 (hidden)]", "| CELL0 | CELL1 |"],
    ], name);
  }
});

Deno.test("a PDF gives its form's values, and shows scanned pages but not blank ones", async () => {
  const { text, images } = await read("form.pdf", fixture("form_and_scans.pdf"));
  assertHas(text, ["[Page 1]\nApplicant:", "applicant: FIELD value", "agree: checked", "STICKY"]);
  assert.deepEqual(images.map(({ page }) => page), [2, 4]);
});

Deno.test("a web page loses its scripts and keeps its tables", async () => {
  const page = `<html><head><title>Prices</title><style>p{color:red}</style></head><body>
    <h2>Plans &amp; fees</h2><script>track()</script>
    <table><tr><th>Plan</th><th>Fee</th></tr><tr><td><b>Team</b></td><td>€40</td></tr></table>`;
  const expected = "## Plans & fees\n\n| Plan | Fee |\n| Team | €40 |";
  for (const name of ["prices.HTM", "export.xls"]) {
    assert.equal((await read(name, page)).text, expected);
  }
  assert.match((await read("page.vue", page)).text, /<script>track/);
});

Deno.test("a misnamed file is read by its content", async () => {
  const cases = [["agreement.rtf", "a.doc"], ["agreement.docx", "a.zip"], ["agreement.pdf", "a"]];
  for (const [real, name] of cases) {
    assertHas((await read(name, fixture(real))).text, ["Liability is capped."], real);
  }
  for (const source of ['const MAGIC = "%PDF-1.7"; // 1+AGE-2 ~{x~}', "BM25 ranks passages"]) {
    assert.equal((await read("notes.ts", source)).text, source);
  }
});

Deno.test("text and CSV as people save them read the same as clean ones", async () => {
  const clean = 'name,city,note\nZoë Müller,Zürich,"déjà payé, merci"\nJosé,Besançon,40 € à régler';
  const saved =
    "name;city;note\r\nZoë Müller;Zürich;déjà payé, merci\r\nJosé;Besançon;40 € à régler\r\n";
  const files = [
    clean,
    `\ufeff${clean.normalize("NFD").replaceAll("\n", "\r")}`,
    `sep=;\r\n${saved}`,
    iconv.encode(saved, "windows-1252"),
    iconv.encode(saved.replaceAll(";", "\t"), "utf-16le", { addBOM: true }),
    iconv.encode(saved, "utf-16be"),
  ];
  for (const file of files) assert.equal((await read("Mes dépenses.CSV", file)).text, clean);
});

Deno.test("a few words are enough to tell a code page", async () => {
  const cases = {
    "windows-1250": "imię,miasto\nŁukasz,Łódź",
    "windows-1251": "имя,город\nИван,Москва",
    "windows-1252": "name\nRené",
    "windows-1254": "ad,şehir\nAyşe,İstanbul",
    gbk: "姓名,城市\n张三,北京",
  };
  for (const [encoding, text] of Object.entries(cases)) {
    assert.equal((await read("a.csv", iconv.encode(text, encoding))).text, text);
  }
});

Deno.test("an accent far into a file decides its encoding", async () => {
  const text = `${filler(6000).join("\n")}\nLe café coûte très cher à Genève.`;
  for (const encoding of ["utf-8", "windows-1252"]) {
    const result = await read("log.txt", iconv.encode(text, encoding));
    assert.equal(result.text.slice(-40), text.slice(-40));
    assert.equal(result.characters, text.length);
  }
});

Deno.test("a terminal's control codes are dropped", async () => {
  assert.equal(
    (await read("ci.log", "\x1b[32mall 12 tests passed\x1b[0m\n")).text,
    "all 12 tests passed",
  );
});

Deno.test("a file that cannot be read is given its cause", async () => {
  const noise = Uint8Array.from({ length: 4000 }, (_, at) => at * at % 251);
  const cases = [
    ["empty.txt", "", /empty/],
    ["blank.txt", " \r\n\r\n", /empty/],
    [
      "photo.txt",
      Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, ...noise),
      /damaged|pixels/,
    ],
    ["IMG_1.HEIC", noise, /image/],
    ["program", noise, /not a kind of document/],
    ["cut.docx", fixture("agreement.docx").slice(0, 9000), /damaged/],
    ["cut.doc", fixture("agreement.doc").slice(0, 3000), /damaged/],
    ["cut.pdf", fixture("agreement.pdf").slice(0, 300), /damaged/],
  ];
  for (const [name, content, cause] of cases) {
    const { problem, text } = await read(name, content);
    assert.match(problem, cause, name);
    assert.equal(text, "");
  }
});
