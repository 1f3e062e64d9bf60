import iconv from "iconv-lite";
import assert from "node:assert/strict";
import { assertHas, bytesOf, fixture, read } from "./support.ts";

const base64 = (content) => bytesOf(content).toBase64().replace(/.{76}/g, "$&\r\n");
const attached = (name, content) =>
  `--b\r\nContent-Type: application/octet-stream\r\nContent-Transfer-Encoding: base64\r\n` +
  `Content-Disposition: attachment; filename="${name}"\r\n\r\n${base64(content)}\r\n`;
const MAIL = "From: sales@example.com\r\nSubject: =?UTF-8?Q?Gr=C3=BC=C3=9Fe?=\r\n" +
  "Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n" +
  "Content-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: quoted-printable\r\n" +
  "\r\nDer Preis betr=E4gt 4.2=\r\n00.\r\n" + attached("terms.docx", fixture("agreement.docx")) +
  attached(".env", "TOKEN=hunter2") + "--b--\r\n";

Deno.test("mail is decoded with its attachments, however it was saved", async () => {
  const saved = {
    "a.eml": MAIL,
    "stdin.txt": MAIL.replaceAll("\r", ""),
    "marked.EML": `\ufeff${MAIL}`,
    "wide.eml": iconv.encode(MAIL, "utf-16le", { addBOM: true }),
  };
  for (const [name, content] of Object.entries(saved)) {
    const { text, warnings } = await read(name, content);
    const start = "From: sales@example.com\nSubject: Grüße\n\nDer Preis beträgt 4.200.";
    assertHas(text, [start, "[File: terms.docx]", "Liability is capped."], name);
    assert.doesNotMatch(text, /hunter2/);
    assert.match(warnings.join(), /^Skipped .env: It looks secret/);
  }
});

Deno.test("a mailbox gives every message, and a patch is left as it is", async () => {
  const message = (words) =>
    `From a@example.com Mon Jan  4 09:00:00 2027\nFrom: a@example.com\n` +
    `Content-Type: text/html\nContent-Transfer-Encoding: base64\n\n${base64(`<p>${words}`)}\n\n`;
  const { text } = await read("all.mbox", message("One") + message("Two"));
  assert.match(text, /^\[Message 1\]\nFrom: a@example.com\n\nOne\n\n\[Message 2\][^]*Two$/);
  const patch = `From ${"a".repeat(40)} Mon Sep 17 00:00:00 2001\nFrom: a@example.com\n` +
    "Content-Transfer-Encoding: quoted-printable\n\n+x =3D 1";
  assert.equal((await read("stdin.txt", patch)).text, patch);
});

Deno.test("a notebook gives its cells and results without encoded pictures", async () => {
  const picture = "QUJD".repeat(5000);
  const outputs = [
    { output_type: "stream", text: ["rows: 12\n"] },
    { data: { "image/png": picture, "text/plain": ["<Figure>"] } },
    { data: { "text/plain": "<HTML object>", "text/html": "<table><tr><td>1<td>2</table>" } },
    { ename: "KeyError", evalue: "x", traceback: ["\x1b[31mKeyError\x1b[0m: x"] },
  ];
  const note = `![plan](data:image/png;base64,${picture})`;
  const cells = [
    { cell_type: "markdown", source: note, attachments: { a: { "image/png": picture } } },
    { cell_type: "code", source: ["sales = load()\n", "sales.plot()"], outputs },
  ];
  assert.equal(
    (await read("a.ipynb", JSON.stringify({ cells }))).text,
    "[Cell 1]\n![plan](data:image/png;base64,…)\n\n[Cell 2]\n```\nsales = load()\nsales.plot()\n```\n" +
      "[Output]\nrows: 12\n[Image]\n| 1 | 2 |\nKeyError: x",
  );
  assert.equal((await read("a.md", note)).text, "![plan](data:image/png;base64,…)");
  assert.equal((await read("a.ipynb", "<<<<<<< HEAD")).text, "<<<<<<< HEAD");
});
