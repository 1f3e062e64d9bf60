import assert from "node:assert/strict";
import { prepareOpenDocument } from "../../src/documents/reader/open_document.ts";
import { prepareWord } from "../../src/documents/reader/open_xml.ts";
import { xmlText } from "../../src/documents/reader/xml.ts";

const run = (text, style = "") => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;

Deno.test("XML's own entities are decoded, and declared ones are not expanded", () => {
  const doctype = '<!DOCTYPE a [<!ENTITY inner "EXPANDED"><!ENTITY outer SYSTEM "other.txt">]>';
  const text = xmlText(`${doctype}<w:p>&lt;&#233;&#x1F98A;&amp;amp; &inner; &outer;</w:p>`);
  assert.equal(text.split("\n").at(-1), "<é🦊&amp; &inner; &outer;");
  assert.doesNotMatch(text, /EXPANDED/);
});

Deno.test("a comment reads the same however its XML is spelt", () => {
  const files = new Map([
    [
      "word/document.xml",
      `<w:p><w:commentRangeStart\n  w:id='7'/>${run("the fee")}<w:commentRangeEnd w:id = "7" />` +
      `<!-- <w:del w:author="Nobody">${run("not a change")}</w:del> --></w:p>`,
    ],
    [
      "word/comments.xml",
      `<w:comment w:author='A > B' w:id='7'>${run("<![CDATA[is <5%]]>")}</w:comment >`,
    ],
  ]);
  assert.equal(prepareWord(files), "\n\n[Comments]\nA > B on “the fee”: is <5%");
});

Deno.test("an insertion that someone else deleted is listed as both", () => {
  const body = `<w:ins w:author="Sales"><w:del w:author="Legal">${run("free")}</w:del></w:ins>`;
  assert.match(
    prepareWord(new Map([["word/document.xml", body]])),
    /\nInserted by Sales: free\nDeleted by Legal: free$/,
  );
});

Deno.test("only the digits of a raised run are raised", () => {
  const up = "<w:vertAlign w:val='superscript'/>";
  const paragraph = (power) =>
    `<w:p><w:pPr><w:rPr>${up}</w:rPr></w:pPr>${run(10)}${run(power, up)}${run(5)}</w:p>`;
  const files = new Map([["word/document.xml", paragraph("-6")]]);
  prepareWord(files);
  assert.equal(files.get("word/document.xml"), paragraph("⁻⁶"));
});

Deno.test("taking a comment out leaves the XML around it whole", () => {
  const comment = "<office:annotation><text:p>Why?</text:p ></office:annotation\n>";
  const files = new Map([["content.xml", `<text:p><b></b >${comment}R&amp;D${comment}</text:p>`]]);
  assert.equal(prepareOpenDocument(files), "\n\n[Comments]\nWhy?");
  assert.equal(files.get("content.xml"), "<text:p><b></b >R&amp;D</text:p>");
});
