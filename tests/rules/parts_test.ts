import assert from "node:assert/strict";
import * as fc from "fast-check";
import { coverageOf } from "../../src/rules/review/coverage.ts";
import { relatedFiles } from "../../src/rules/review/related_files.ts";
import { factsOf } from "../../src/workspace/diffs.ts";
import { reply } from "../support/fake_provider/mod.ts";
import {
  numberedFiles,
  numberedLine,
  numberedSource,
  searchersOf,
} from "../support/large_change.ts";
import { fault, Table } from "../support/table.ts";

function tableFor(files, contexts) {
  const text = Object.entries(files).map(([path, source]) =>
    `diff --git a/${path} b/${path}\n@@ -0,0 +1,9 @@\n${source.replace(/^(?=.)/gm, "+")}`
  ).join("");
  const taken = { text, files: Object.keys(files), withheld: [], skipped: [] };
  const diff = { name: "change.diff", sha256: "5a", ...factsOf(taken) };
  const workspace = { path: "/shop", withheld: [], log: [], change: { base: null, diff } };
  const table = new Table({
    seats: contexts.length,
    seat: (at) => ({ contextTokens: contexts[at], tools: "none" }),
    floor: "auto",
    failOn: "high",
    first: { workspace, review: true, playbook: "changes" },
  });
  table.materials.diffs.set(diff.name, { text, path: "/scratch/change.diff" });
  return Object.assign(table, { diff });
}

const searches = (table) => table.asked.filter(({ step }) => step === "opening");

Deno.test("a file goes with its tests, and with its folder", () => {
  const paths = [
    ...["tests/web/cart_test.ts", "api/cart.ts", "web/cart.ts", "tests/test_tax.py"],
    ...["api/tax.py", "test/PayTest.java", "web/Pay.java", "tests/other.spec.js"],
  ];
  assert.deepEqual(relatedFiles(paths), [
    [["api/cart.ts"], ["api/tax.py", "tests/test_tax.py"]],
    [["tests/other.spec.js"]],
    [["web/Pay.java", "test/PayTest.java"], ["web/cart.ts", "tests/web/cart_test.ts"]],
  ]);
});

Deno.test("a change that fits is one call for each member", () => {
  const table = tableFor(numberedFiles(20, 50), [200_000, 200_000, 200_000]).play();
  assert.deepEqual(searches(table).map(({ part }) => part), [undefined, undefined, undefined]);
});

Deno.test("a part keeps a folder whole, and names what the other parts hold", () => {
  const table = tableFor(numberedFiles(40, 200), [200_000, 200_000]).play();
  const folders = ({ text }) => [...new Set(text.match(/(?<=^diff --git a\/src\/)m\d/gm))].join();
  assert.deepEqual(searches(table).map(folders), ["m0", "m0", "m1", "m1", "m2", "m2", "m3", "m3"]);
  assert.match(searches(table)[0].text, /^Part 4: src\/m3\/f30\.js, /m);
  assert.equal(table.verdict.code, "approved");
});

Deno.test("a failed part goes to another member, and resuming pays only for what is left", () => {
  const files = numberedFiles(40, 200);
  const failing = (seats) => ({ step, seat, prompt }) =>
    step === "opening" && seats.includes(seat) && prompt.blocks.join().includes("f25_1 ") &&
      fault() ||
    undefined;
  const mended = tableFor(files, [200_000, 200_000, 200_000]).play(failing("B"));
  assert.deepEqual([mended.verdict.code, searches(mended).length], ["approved", 9]);

  const table = tableFor(files, [200_000, 200_000]).play(failing("B"));
  assert.equal(table.verdict.code, "incomplete");
  assert.match(
    table.verdict.gaps.join(),
    /two members read 10 of 40 changed files.*f20\.js.*Resume/,
  );
  const before = searches(table).length;
  table.resume().play();
  assert.deepEqual([table.verdict.code, searches(table).length - before], ["approved", 1]);
});

/** Member A finds a fault at line 150 of each of these files, in the part that holds it. */
const finding = (names) => ({ step, seat, prompt }) => {
  if (step !== "opening" || seat !== "A") return;
  const findings = names.map((name) => ({ name, quote: numberedLine(name, 150) }))
    .filter(({ quote }) => prompt.blocks.join().includes(quote))
    .map(({ name, quote }) => {
      const file = Object.keys(numberedFiles(40, 0)).find((path) => path.endsWith(`/${name}.js`));
      return { title: `A fault in ${name}`, severity: "high", file, line: 150, quote };
    });
  return reply("I have read it.", { findings });
};

const examination = (table) => table.asked.find(({ step }) => step === "floor").text;

Deno.test("an examiner is sent the code around the findings, or the verdict says that it was not", () => {
  const table = tableFor(numberedFiles(40, 200), [32_000, 32_000]).play(finding(["f3", "f33"]));
  assert.equal(table.verdict.code, "findings");
  assert.deepEqual([...new Set(examination(table).match(/(?<=^\+const )f\d+/gm))], ["f3", "f33"]);
  const [, first, named] = examination(table).match(/^@@ -0 \+(\d+) @@\n\+const f3_(\d+)/m);
  assert.equal(first, named);
  for (const line of [140, 160]) assert(examination(table).includes(numberedLine("f33", line)));

  const everywhere = Array.from({ length: 40 }, (_, at) => `f${at}`);
  const crowded = tableFor(numberedFiles(40, 200), [32_000, 32_000]).play(finding(everywhere));
  assert.match(examination(crowded), /^Rule on: f1, .*f40$/m);
  assert.match(crowded.verdict.unread.join(), /the code around \d+ findings did not fit/);
});

Deno.test("what a mended part finds is examined too", () => {
  const table = tableFor(numberedFiles(40, 200), [200_000, 200_000]).play(({ seat, part }) =>
    seat === "A" && part?.pieces.includes(0) ? fault() : undefined
  );
  assert.equal(table.verdict.code, "incomplete");
  table.resume().play(finding(["f0"]));
  assert.match(examination(table), /^Rule on: f1$/m);
  assert.deepEqual([table.verdict.code, table.verdict.gaps], ["findings", []]);
});

Deno.test("whatever fails, approval means that two members were sent every line", async () => {
  const contexts = fc.array(fc.constantFrom(8192, 16_000, 64_000), { minLength: 2, maxLength: 5 });
  const sizes = fc.array(fc.constantFrom(1, 30, 200, 900), { minLength: 1, maxLength: 6 });
  const failures = fc.uniqueArray(fc.nat(12), { maxLength: 4 });
  const property = fc.property(contexts, sizes, failures, (contexts, sizes, failures) => {
    const files = sizes.map((
      lines,
      at,
    ) => [`d${at % 2}/f${at}.js`, numberedSource(`f${at}`, lines)]);
    const table = tableFor(Object.fromEntries(files), contexts);
    const answered = [];
    let calls = 0;
    const script = ({ step }) => {
      if (step === "opening" && failures.includes(calls++)) return fault();
      answered.push(table.asked.at(-1));
    };
    for (let tries = 0; tries <= failures.length; tries++) {
      if (table.play(script).verdict.code === "approved") break;
      table.resume();
    }
    assert.equal(table.verdict.code, "approved", table.verdict.gaps.join());
    const searchers = searchersOf(answered);
    coverageOf(table.state, table.diff).forEach(({ readBy }, at) => {
      assert(readBy.length >= 2);
      if (!searches(table)[0].part) return;
      for (let line = 1; line <= sizes[at]; line++) {
        assert(readBy.every((seat) => searchers.get(`f${at}_${line}`).has(seat)));
      }
    });
  });
  await fc.assert(property, { seed: 19, numRuns: 40 });
});
