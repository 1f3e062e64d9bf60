// styled.docx is bare XML, and LibreOffice converted it to the other formats.
import assert from "node:assert/strict";
import { amended, assertHas, fixture, pdfOfStreams, read, zipOf } from "./support.ts";

const EVERYWHERE = ["Base: 101₂ and H₂O.", "Soft: indemnity."];
const EDITABLE = [...EVERYWHERE, "Field: 50 μg", "- Bullet one", "Control: ☒ Yes Yearly"];
const STYLED = ["Styled: 50 μg, 10⁶ cells.", "αβγ", "Fee: 1[Hidden: 99]00 euros."];
const POWERS = "Minus: 10⁻⁶ and 10⁻³ and 10².⁵ m.";

Deno.test("styles, scripts and hidden text read as they show", async () => {
  const expected = {
    docx: [...EDITABLE, ...STYLED, POWERS],
    odt: [...EDITABLE, ...STYLED, POWERS],
    rtf: [...EDITABLE, ...STYLED, "10².⁵ m."],
    doc: [...EDITABLE, POWERS, "Fee: 1~~99~~00 euros."],
  };
  for (const [extension, phrases] of Object.entries(expected)) {
    const name = `styled.${extension}`;
    const { text, warnings } = await read(name, fixture(name));
    assertHas(text, phrases, name);
    assert.deepEqual(warnings, [], name);
  }
  const { text } = await read("a.pdf", fixture("styled.pdf"));
  assertHas(text, [...EVERYWHERE, "•\tBullet one\n•\tBullet two", "10⁻³"]);
});

Deno.test("a run keeps its format past a tracked change of it, and around a symbol", async () => {
  const run = (format, content) => `<w:r><w:rPr>${format}</w:rPr>${content}</w:r>`;
  const runs = [
    run(
      '<w:rFonts w:ascii="Symbol"/><w:rPrChange><w:rPr><w:rFonts w:ascii="Arial"/></w:rPr></w:rPrChange>',
      "<w:t>m</w:t>",
    ),
    run('<w:rStyle w:val="Greek"/><w:rFonts w:asciiTheme="minorHAnsi"/>', "<w:t>g </w:t>"),
    run("<w:strike/>", '<w:t>5</w:t><w:sym w:font="Symbol" w:char="F0B0"/><w:t>C</w:t>'),
    run("<w:vanish/>", "<w:t>Not</w:t>") + run("<w:b/><w:vanish/>", "<w:t>e</w:t>"),
    `<w:fldSimple w:instr=' SYMBOL 177 \\f "Symbol" '/>`,
  ].join("");
  const file = amended(
    "styled.docx",
    "word/document.xml",
    (xml) => xml.replace("<w:body>", `$&<w:p>${runs}</w:p>`),
  );
  assertHas((await read("a.docx", file)).text, ["μg ~~5°C~~[Hidden: Note]±"]);
});

Deno.test("slides, sheets, pages and books keep raised and lowered digits", async () => {
  const lowered = '<a:r><a:rPr baseline="-25000"/><a:t>2</a:t></a:r>';
  const deck = amended(
    "deck.pptx",
    "ppt/slides/slide1.xml",
    (xml) => xml.replace("<a:r>", `${lowered}$&`),
  );
  assertHas((await read("a.pptx", deck)).text, ["₂TITLE one"]);

  const power = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>';
  const sheet = amended(
    "budget.xlsx",
    "xl/worksheets/sheet1.xml",
    (xml) => xml.replace(/<t[^>]*>Rent<\/t>/, power),
  );
  assertHas((await read("a.xlsx", sheet)).text, ["| 10⁶ | 1200.5 |"]);

  const page = `<html><body><p>101<sub>2</sub> 1<span style="display:none">99</span>00 <span
    style="font-family:Symbol">m<span style="font-family:Arial">g</span></span> <input
    type="checkbox" checked=""/> 10<sup>6</sup></p></body></html>`;
  assert.equal((await read("a.html", page)).text, "101₂ 1[Hidden: 99]00 μg [x] 10^6");
  const book = zipOf({
    "mimetype": "application/epub+zip",
    "META-INF/container.xml":
      '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
    "book.opf": `<package><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>
      </manifest><spine><itemref idref="a"/></spine></package>`,
    "a.xhtml": page,
  });
  assert.equal((await read("a.epub", book)).text, "101₂ 100 μg [x] 10⁶");
});

Deno.test("a page's paragraph may set a symbol font, and a power keeps to itself", async () => {
  const page = `<p style="font-family:Symbol">ab</p><p><b style="font-family:Wingdings">ü</b>
    2<sup>3</sup>5</p>`;
  assert.equal((await read("a.html", page)).text, "αβ\n\n✓ 2^3 5");
});

Deno.test("an RTF file whose font tables never end is read", async () => {
  const { text } = await read("a.rtf", `{\\rtf1 Text{${"\\fonttbl ".repeat(1e6)}}}`);
  assert.equal(text, "Text");
});

Deno.test("a hyphen that a PDF draws is kept, though its font calls it soft", async () => {
  const font = "/BaseFont/Helvetica/Encoding<</Differences[65/uni00AD]>>";
  const pdf = pdfOfStreams(["BT /F 10 Tf 50 750 Td (10A20 days, reAsign) Tj ET"], font);
  assert.equal((await read("a.pdf", pdf)).text, "[Page 1]\n10-20 days, re-sign");
});

Deno.test("hidden RTF is marked by paragraph, and an index entry as one piece", async () => {
  const rtf = String
    .raw`{\rtf1 Fee{\v {\xe\plain fees}} due.\par {\v One\par Two} \v 3\v0 End\par}`;
  const { text } = await read("a.rtf", rtf);
  assert.equal(text, "Fee[Hidden: fees] due.\n\n[Hidden: One]\n\n[Hidden: Two] [Hidden: 3]End");
});

Deno.test("a formula that a notebook also draws keeps its text", async () => {
  const data = { "image/png": "iVBORw0KGgo=", "text/latex": ["$x^2$"], "text/plain": ["x**2"] };
  const cells = [{ cell_type: "code", source: "square", outputs: [{ data }] }];
  assertHas((await read("a.ipynb", JSON.stringify({ cells }))).text, ["[Image]\n$x^2$"]);
});

Deno.test("a screenshot pasted into a mail is named as unread, and a logo is not", async () => {
  const picture = (name, padding) =>
    `--b\nContent-Type: image/png; name="${name}"\nContent-ID: <${name}>\n` +
    `Content-Transfer-Encoding: base64\n\n${
      new Uint8Array([...fixture("turned.png"), ...new Uint8Array(padding)]).toBase64()
    }\n`;
  const mail = "From: a@example.com\nContent-Type: multipart/related; boundary=b\n\n" +
    `--b\nContent-Type: text/html\n\nSee below.<img src="cid:shot.png">\n` +
    `${picture("shot.png", 30_000)}${picture("logo.png", 0)}--b--\n`;
  assert.deepEqual((await read("a.eml", mail)).warnings, [
    "Skipped shot.png: It is an image, which members see only if it is attached by itself.",
  ]);
});

Deno.test("a file without an extension may begin with many comments", async () => {
  const source = `${"<!-- A line of the licence -->\n".repeat(60)}<project/>`;
  assert.equal((await read("pom", source)).text, source);
});

Deno.test("a photo within a drawing is not sent as text, with its metadata", async () => {
  const drawing = (data) => `<svg><image href="data:image/jpeg;base64,${data}"/></svg>`;
  assert.equal((await read("a.svg", drawing(fixture("turned.jpg").toBase64()))).text, drawing("…"));
});
