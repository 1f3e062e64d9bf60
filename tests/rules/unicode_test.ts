import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { normalize } from "../../src/lib/unicode.ts";

Deno.test("text with a believable number of marks is normalised as usual", () => {
  const letters = fc.constantFrom(
    "e",
    "é",
    "\u0301",
    "\u0323",
    "ﬁ",
    "한",
    "ｶ",
    "\uff9e",
    "😀",
    " ",
  );
  const forms = fc.constantFrom("NFC", "NFD", "NFKC", "NFKD");
  fc.assert(
    fc.property(fc.array(letters, { maxLength: 30 }), forms, (parts, form) => {
      const text = `${parts.join("")} `.repeat(20);
      assert.equal(normalize(text, form), text.normalize(form));
    }),
    { seed: 7 },
  );
});

Deno.test("a long run of marks is put in order a piece at a time, and none is lost", () => {
  const ordered = "\u0323".repeat(16) + "\u0301".repeat(16);
  assert.ok(normalize("\u0301\u0323".repeat(160_000), "NFD") === ordered.repeat(10_000));
});

Deno.test("no other source calls the built-in normalize, which such a run makes quadratic", () => {
  const cwd = join(import.meta.dirname, "../..");
  const callers = globSync("{src,web}/**/*.{ts,tsx}", { cwd })
    .filter((file) => /\.normalize\(("NF|\))/.test(readFileSync(join(cwd, file), "utf8")));
  assert.deepEqual(callers, []);
});
