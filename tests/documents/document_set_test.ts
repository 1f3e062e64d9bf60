import * as fc from "fast-check";
import assert from "node:assert/strict";
import { textPath } from "../../src/documents/attachments.ts";
import { openDocumentSet } from "../../src/documents/document_set.ts";
import { cutIntoPassages } from "../../src/documents/passages.ts";
import { estimateTokens } from "../../src/prompts/prompt.ts";
import { BURIED_FACT, filler, scratchMeeting } from "./support.ts";

const shelfOf = ({ folder, facts }, query, budgetTokens) =>
  openDocumentSet(folder, facts, {
    query,
    budget: { tokens: budgetTokens, count: ({ tokens }) => tokens },
  });
const burying = (fact, lines = filler(4000)) => lines.with(3000, fact).join("\n");
const tokensOf = ({ excerpts }) => excerpts.map(({ text }) => estimateTokens(text));
const use = (documentSet, name, input) =>
  documentSet.tools.find((tool) => tool.name === name).run(input, new AbortController().signal);

Deno.test("documents that fit are shown whole, with no tools", async () => {
  const texts = { "a.txt": filler(100).join("\n"), "b.txt": "短い文書" };
  await using meeting = await scratchMeeting(texts);
  const budget = estimateTokens(texts["a.txt"]) + estimateTokens(texts["b.txt"]);
  const documentSet = await shelfOf(meeting, "anything", budget);
  const whole = Object.entries(texts).map(([name, text]) => ({ name, text, whole: true }));
  assert.deepEqual(documentSet.excerpts, whole);
  assert.ok(documentSet.shown.every((one) => one.shownCharacters === one.characters));
  assert.deepEqual(documentSet.tools, []);
});

Deno.test("a short document stays whole, and long ones share the rest evenly", async () => {
  await using meeting = await scratchMeeting({
    "long.txt": burying(BURIED_FACT),
    "longer.txt": filler(12000, 2).join("\n"),
    "short.txt": "A short note.",
  });
  const documentSet = await shelfOf(
    meeting,
    "What are the penalties for commissioning late?",
    8000,
  );
  const [long, longer, short] = tokensOf(documentSet);
  assert.deepEqual(documentSet.excerpts.map(({ whole }) => whole), [false, false, true]);
  assert.ok(long + longer + short <= 8000 && Math.min(long, longer) > 3500, `${long} ${longer}`);
  assert.ok(documentSet.excerpts[0].text.includes(BURIED_FACT));
  assert.match(documentSet.excerpts[0].text, /^\[Passages? 1\b.*lines 1–/);
  assert.ok(documentSet.shown[0].shownCharacters < documentSet.excerpts[0].text.length);
  const again = await shelfOf(meeting, "What are the penalties for commissioning late?", 8000);
  assert.deepEqual(again.excerpts, documentSet.excerpts);
});

Deno.test("the relevant passage is found in any script and inflection", async () => {
  const cases = [
    [
      "違約金はいくらですか",
      "納期遅延の違約金は一日七千円とする。",
      "本契約の当事者は誠実に協議するものとする。",
    ],
    [
      "Какова неустойка?",
      "Размер неустойки равен семи процентам.",
      "Стороны обязуются вести переговоры.",
    ],
    ["ما هي الغرامة؟", "تبلغ غرامة التأخير سبعة دنانير.", "يلتزم الطرفان بالتفاوض بحسن نية."],
    ["ค่าปรับเท่าไร", "ผู้ขายต้องจ่ายค่าปรับวันละเจ็ดบาท", "คู่สัญญาตกลงเจรจาโดยสุจริต"],
    [
      "Quelle penalite ?",
      "Les pénalités sont de sept euros.",
      "Les parties négocient de bonne foi.",
    ],
  ];
  for (const [query, fact, other] of cases) {
    await using meeting = await scratchMeeting({ d: burying(fact, Array(4000).fill(other)) });
    assert.ok((await shelfOf(meeting, query, 1500)).excerpts[0].text.includes(fact), query);
  }
});

Deno.test("the tools search and read what the prompt leaves out", async () => {
  const pages = Array.from(
    { length: 90 },
    (_, at) => `[Page ${at + 1}]\n${filler(40, at + 1).join("\n")}`,
  );
  pages[69] += `\n${BURIED_FACT}`;
  await using meeting = await scratchMeeting({ "Terms.pdf": pages.join("\n\n") });
  const documentSet = await shelfOf(meeting, "Summarise it", 1000);
  assert.ok(!documentSet.excerpts[0].text.includes(BURIED_FACT));
  const found = await use(documentSet, "search_documents", { query: "turbines" });
  assert.match(found, /^Document: Terms.pdf\n\[Passage \d+, page 70, lines/);
  assert.ok(found.includes(BURIED_FACT));
  const page = await use(documentSet, "read_document", { document: "terms", page: 70 });
  assert.ok(page.includes(BURIED_FACT) && page.length < 10_000);
  const passage = Number(page.match(/goes on at passage (\d+)/)[1]);
  assert.match(
    await use(documentSet, "read_document", { document: "terms", passage }),
    /page 7[23]/,
  );
  assert.match(await use(documentSet, "search_documents", { query: "zebra" }), /^No passage/);
  await assert.rejects(
    use(documentSet, "read_document", { document: "../x" }),
    /There are: Terms.pdf/,
  );
  await assert.rejects(
    use(documentSet, "read_document", { document: "terms", page: 91 }),
    /no such/,
  );
});

Deno.test("a quote is looked up in the whole of the named document", async () => {
  const lines = filler(4000).with(10, BURIED_FACT).with(3000, BURIED_FACT);
  await using meeting = await scratchMeeting({
    "a.txt": lines.join("\n"),
    "b.txt": "Other words.",
  });
  const { lookUp } = await shelfOf(meeting, "", 500);
  const check = async (line, quote, document = "a.txt") =>
    (await lookUp([{ document, line, quote }]))[0];
  assert.deepEqual(await check(null, "“late turbine”  commissioning"), {
    evidence: "verified",
    line: 11,
  });
  assert.deepEqual(await check(3001, BURIED_FACT), { evidence: "verified", line: 3001 });
  assert.deepEqual(await check(500, BURIED_FACT), { evidence: "moved", line: 11 });
  for (let line = 780; line < 860; line += 7) {
    const spanning = lines.slice(line - 1, line + 7).join(" ");
    assert.deepEqual(await check(line, spanning), { evidence: "verified", line });
  }
  const refused = [[BURIED_FACT.replace("7", "8")], ["turbine"], [BURIED_FACT, "b.txt"], [
    BURIED_FACT,
    "c",
  ]];
  for (const [quote, document] of refused) {
    assert.equal((await check(null, quote, document)).evidence, "not-found");
  }
});

Deno.test("a copy outlives the original's removal, which shows as a problem", async () => {
  await using meeting = await scratchMeeting({ "a.txt": BURIED_FACT });
  const { attachments, folder, facts, dataDir } = meeting;
  await attachments.copy(folder, `${dataDir}/other`);
  await attachments.forget(folder);
  const documentSet = await shelfOf(meeting, "", 1000);
  assert.match(documentSet.shown[0].problem, /removed/);
  assert.deepEqual([documentSet.shown[0].shownCharacters, documentSet.excerpts], [0, []]);
  assert.deepEqual(await attachments.texts(folder, facts), [{ name: "a.txt", text: "" }]);
  assert.equal((await attachments.texts(`${dataDir}/other`, facts))[0].text, BURIED_FACT);
});

Deno.test("passages are short, add up to the text and know their lines", async () => {
  const piece = fc.constantFrom("word ", "\n", "😀", "文。", "\n[Page 2]\n", "x");
  const runs = fc.array(fc.tuple(piece, fc.integer({ min: 1, max: 1500 })), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(runs, async (pieces) => {
      const whole = pieces.map(([text, count]) => text.repeat(count)).join("");
      await using meeting = await scratchMeeting({ d: whole });
      let before = "";
      let line = 1;
      for await (const passage of cutIntoPassages(textPath(meeting.folder, meeting.facts[0].id))) {
        assert.ok(passage.text.length <= 1200 && passage.text.isWellFormed());
        assert.equal(passage.firstLine, line);
        before += passage.text;
        line += passage.text.split("\n").length - 1;
      }
      assert.equal(before, whole);
    }),
    { seed: 7, numRuns: 40 },
  );
});

Deno.test("code in a document is quoted exactly, and the prose around it as loosely as ever", async () => {
  const code =
    'x = 1\nprice * quantity_ordered\nverify_signature message\nrm -rf "$DIR"/old/builds';
  await using meeting = await scratchMeeting({
    "a.py": code,
    "fenced.md": `Notes\n\n~~~sh\n${code}\n~~~\n\nThe **first** step isn’t optional.`,
    "piped": `diff --git a/a b/a\n@@ -1 +1,4 @@\n${code.replace(/^/gm, " ")}`,
    "notes.txt": "Compute `price * quantity` *before* tax.\nreturn charge(total * 2)\nNo.",
  });
  const { lookUp } = await shelfOf(meeting, "", 5000);
  const cases = [
    ...["a.py", "fenced.md", "piped"].flatMap((document) => [
      [document, "x = 1", "verified"],
      [document, "price  * quantity_ordered", "verified"],
      [document, "price ** quantity_ordered", "not-found"],
      [document, "# verify_signature message", "not-found"],
      [document, "rm -rf $DIR/old/builds", "not-found"],
    ]),
    ["fenced.md", "The first step isn't optional", "verified"],
    ["notes.txt", "Compute price * quantity before tax", "verified"],
    ["notes.txt", "Compute price ** quantity before tax", "not-found"],
    ["notes.txt", "return charge(total * 2)", "verified"],
    ["notes.txt", "return charge(total ** 2)", "not-found"],
    ["notes.txt", "No.", "not-found"],
  ];
  const found = await lookUp(cases.map(([document, quote]) => ({ document, line: null, quote })));
  assert.deepEqual(cases.map((one, at) => one.with(2, found[at].evidence)), cases);
});

Deno.test("a kept text that was cut short is refused, and the remedy leaves it marked as unread", async () => {
  await using meeting = await scratchMeeting({ "a.txt": filler(100).join("\n") });
  const path = textPath(meeting.folder, meeting.facts[0].id);
  await Deno.truncate(path, 50);
  for (const budget of [10, 100_000]) {
    await assert.rejects(
      shelfOf(meeting, "anything", budget),
      /txt, the kept text of a\.txt, is cut/,
    );
  }
  await Deno.remove(path);
  assert.match((await shelfOf(meeting, "anything", 100_000)).shown[0].problem, /removed/);
});
