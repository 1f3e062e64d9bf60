import assert from "node:assert/strict";
import * as fc from "fast-check";
import { SeenLines } from "../../src/workspace/seen_lines.ts";
import { makeRepo } from "../support/repo.ts";
import { opened, scratchSite } from "./support.ts";

Deno.test("a text is seen whole when its pages cover it, numbered or not, and never otherwise", () => {
  const repeated = fc.array(fc.constantFrom("}", "", "\treturn;", "12\tx"), { maxLength: 3 });
  const pages = fc.array(fc.record({ repeated, shown: fc.boolean(), numbered: fc.boolean() }));
  fc.assert(
    fc.property(pages, (pages) => {
      const lines = [];
      const outputs = pages.flatMap(({ repeated, shown, numbered }, at) => {
        const page = [...repeated, `page ${at}`];
        const printed = page.map((line, n) =>
          numbered ? `  ${lines.length + n + 1}\t${line}` : line
        );
        lines.push(...page);
        return shown ? `${printed.join("\n")}\n[Exit code 0]` : [];
      });
      const seen = new SeenLines(lines.join("\r\n"));
      for (const output of outputs) seen.see(output);
      assert.equal(seen.whole, pages.every(({ shown }) => shown));
    }),
    { seed: 7, numRuns: 500 },
  );
});

Deno.test("only what a tool returned whole counts as read", async () => {
  await using site = await scratchSite();
  const same = "export const limit = 1;\n";
  const long = Array.from({ length: 3000 }, (_, n) => `line number ${n}\n`).join("");
  const wide = Array.from({ length: 6000 }, (_, n) => `word${n}`).join(";");
  makeRepo(site.project, { "README": "x\n" })
    .write({ "a/x.js": same, "b/x.js": same, "c d.js": same, "long.txt": long, "wide.js": wide });
  await using meeting = await opened(site, { change: { base: null }, shell: false });
  const { workspace, facts: { change: { diff } } } = meeting;
  const { text, path } = await workspace.diff(diff);
  const sent = { text, files: diff.files, sentLines: 0, left: diff.files };
  const read = (...results) => workspace.filesRead(results, null, sent);
  const page = async (path, line, column) => (
    { detail: path, text: await meeting.use("read_file", { path, line, column }) }
  );
  const pagesOf = async (path) => {
    const pages = [await page(path)];
    for (let next; (next = pages.at(-1).text.match(/\[Go on at line (\d+)(?:, column (\d+))?/));) {
      pages.push(await page(path, next[1], next[2]));
    }
    return pages;
  };

  const pages = await pagesOf(path);
  assert.deepEqual(await read(...pages), diff.files);
  assert.deepEqual(await read(...pages.toSpliced(1, 1)), ["a/x.js", "b/x.js", "c d.js", "wide.js"]);
  assert.deepEqual(await read(...await pagesOf("long.txt")), ["long.txt"]);
  assert.deepEqual(await read(...await pagesOf("wide.js")), ["wide.js"]);
  assert.deepEqual(await read(await page("long.txt"), await page("wide.js")), []);
  assert.deepEqual(await read(await page("long.txt", 9000), await page("none.js")), []);
  for (
    const [detail, output, files] of [
      [`${site.project}/a/x.js`, `1\t${same}`, ["a/x.js"]],
      ["cd b && sed -n '1,200p' ./x.js", same, ["b/x.js"]],
      ["cat 'c d.js'", same, ["c d.js"]],
      ["cat */x.js", same + same, ["a/x.js", "b/x.js"]],
      ["cat a/x.js >/dev/null", "", []],
      ["wc -l a/x.js", "1 a/x.js", []],
      ["tail -n +2 long.txt", long.slice(long.indexOf("\n")), []],
      ["git diff", text.slice(0, text.indexOf("diff --git a/b/")), ["a/x.js"]],
      ["grep limit the.diff", `+${same}`, []],
    ]
  ) assert.deepEqual(await read({ detail, text: output }), files, detail);
  assert.deepEqual(await workspace.filesRead([await page("README")], null), ["README"]);
});
