import assert from "node:assert/strict";
import { applyPatch, createPatch } from "diff";
import * as fc from "fast-check";
import { diffSections } from "../../src/rules/review/diff_sections.ts";
import { interdiff } from "../../src/workspace/interdiff.ts";

const BASE = Array.from({ length: 80 }, (_, at) => `line ${at}\n`);

const version = fc.array(fc.tuple(fc.nat(80), fc.nat(3), fc.nat(3)), { maxLength: 5 }).map((
  edits,
) =>
  edits.reduce(
    (lines, [at, removed, added]) =>
      lines.toSpliced(at, removed, ...Array(added).fill(`new ${at}\n`)),
    BASE,
  ).join("")
);

function linesOf(text) {
  const patch = createPatch("f", BASE.join(""), text, "", "", { context: 3 });
  return diffSections(`diff --git a/f b/f\n${patch}`, ["f"])[0].lines;
}

Deno.test("the difference of two diffs turns one version into the other", () => {
  fc.assert(
    fc.property(version, version, (earlier, later) => {
      const hunks = interdiff(linesOf(earlier), linesOf(later));
      assert.equal(applyPatch(earlier, `--- f\n+++ f\n${hunks}`), later);
      const lines = later.split("\n");
      for (const line of diffSections(`diff --git a/f b/f\n${hunks}`, ["f"])[0].lines) {
        if (line.new) assert.equal(lines[line.new - 1], line.text);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
