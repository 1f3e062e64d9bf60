// marks.docx is bare XML, and LibreOffice converted it to the other formats.
import assert from "node:assert/strict";
import { amended, assertHas, fixture, pdfOfStreams, read } from "./support.ts";

const SHOWN = [
  "Give 50 μg and store at −20 C.",
  "Typed: 5 μm, ≥ 3, ✓ done.",
  "Drawn: ☐ Yes ☑ No",
  "Renews: [ ] Yes [x] No",
  "Billing: Yearly in advance.",
  "Odd: 1�9.",
  "|  | 50 | 2000 |",
];

Deno.test("symbols, tick boxes and drop-downs read as they show", async () => {
  for (const name of ["marks.docx", "marks.doc", "marks.odt"]) {
    const { text, warnings } = await read(name, fixture(name));
    assertHas(text, SHOWN, name);
    assert.match(text, /10[-‑]20 days/, name);
    assert.deepEqual(warnings, ["Moot could not tell 1 character, shown as �."], name);
  }
});

Deno.test("a header keeps them too, and a box is as its default unless it is set", async () => {
  const box = (state) =>
    `<w:r><w:fldChar><w:ffData><w:checkBox><w:default w:val="1"/>${state}</w:checkBox></w:ffData></w:fldChar></w:r>`;
  const header = `<w:hdr><w:p><w:r><w:t>3</w:t><w:noBreakHyphen/><w:t>4</w:t>
    <w:sym w:font="Symbol" w:char="00B0"/></w:r>${box("")}${
    box('<w:checked w:val="0"/>')
  }</w:p></w:hdr>`;
  const { text } = await read("a.docx", amended("marks.docx", "word/header1.xml", () => header));
  assert.match(text, /3-4 ?°\[x\]\[ \]/);
});

Deno.test("RTF as Word writes it keeps its symbols and form values", async () => {
  const form = (kind, data) =>
    String.raw`{\field{\*\fldinst {${kind} }{\*\formfield{${data}}}}{\fldrslt }}`;
  const rtf = String.raw`{\rtf1\ansi{\fonttbl{\f0\froman Times;}
    {\f3\fbidi \froman\fcharset2{\*\panose 05050102010706020507}Symbol;}{\f10\fcharset2 Wingdings;}}
    \f0 Give 50 {\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 10}{\fldrslt\f3}}g and store at {\f3\u-4051\'2d}20 C.\par
    Typed: 5 {\f3 m}m, {\f3\'b3} 3, \f10\'fc\f0  done.\par
    Renews: ${form("FORMCHECKBOX", "\\fftype1\\ffres25\\ffdefres0")} Yes ${
    form("FORMCHECKBOX", "\\fftype1\\ffres1\\ffdefres0")
  } No\par
    Billing: ${
    form("FORMDROPDOWN", "\\fftype2\\ffres1{\\*\\ffl Monthly}{\\*\\ffl Yearly}")
  } in advance.\par}`;
  assertHas((await read("a.rtf", rtf)).text, [0, 1, 3, 4].map((at) => SHOWN[at]));
});

Deno.test("slides, sheets and PDFs keep their symbols", async () => {
  const run = (font, text) => `<a:r><a:rPr>${font}</a:rPr><a:t>${text}</a:t></a:r>`;
  const runs = run('<a:latin typeface="Symbol"/>', "m") +
    run('<a:sym typeface="Wingdings"/>', "g \uf0fc");
  const deck = amended(
    "deck.pptx",
    "ppt/slides/slide1.xml",
    (xml) => xml.replace("<a:r>", `${runs}$&`),
  );
  assertHas((await read("a.pptx", deck)).text, ["μg ✓TITLE one"]);

  const inSymbol = amended(
    "budget.xlsx",
    "xl/styles.xml",
    (xml) => xml.replace("Calibri", "Symbol"),
  );
  assertHas((await read("a.xlsx", inSymbol)).text, ["| Ρεντ | 1200.5 |"]);

  const font = "/BaseFont/ABCDEF+Wingdings-Regular/Encoding<</Differences[65/uniF0FE]>>";
  const pdf = pdfOfStreams(["BT /F 10 Tf 50 750 Td (A) Tj ET"], font);
  assert.equal((await read("a.pdf", pdf)).text, "[Page 1]\n☑");
});

Deno.test("a sheet's tick boxes are listed with their rows", async () => {
  const shape = (label, state) =>
    `<v:shape><v:textbox><div>${label}</div></v:textbox><x:ClientData ObjectType="Checkbox">
     <x:Anchor>1, 0, 4, 0, 2, 0, 5, 0</x:Anchor>${state}</x:ClientData></v:shape>`;
  const drawing = `<xml>${shape("Paid", "<x:Checked>1</x:Checked>")}${shape("Late", "")}</xml>`;
  const file = amended("budget.xlsx", "xl/drawings/boxes.vml", () => drawing);
  assertHas((await read("a.xlsx", file)).text, ["Row 5: [x] Paid\nRow 5: [ ] Late"]);
});

Deno.test("a page's cells stay in their columns beside spans", async () => {
  const page = `<table><thead><tr><th rowspan=9>A<th>B<th>C<th>D</thead><tbody>
    <tr><td rowspan=0>a<td rowspan=2 colspan=2>b<td>d1<tr><td>d2<tr><td>b3<td>c3<td>d3</table>`;
  assert.equal(
    (await read("a.html", page)).text,
    "| A | B | C | D |\n| a | b | | d1 |\n| | | | d2 |\n| | b3 | c3 | d3 |",
  );
});

Deno.test("a page's form reads as it is filled in", async () => {
  const page = `<p><input type=checkbox>Yes <input type=radio checked>No <input value=Ada>
    <input type=hidden value=token> <select><option>Monthly<option selected>Yearly</select>
    5 <span style='font-family:"Symbol",serif'>m</span>g`;
  assert.equal((await read("a.html", page)).text, "[ ] Yes [x] No Ada Yearly 5 μg");
});
