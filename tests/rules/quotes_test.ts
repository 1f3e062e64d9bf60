import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkQuote, fold, locateQuote } from "../../src/rules/core/quotes.ts";

Deno.test("quotes match after folding form, space, quotation marks and Markdown", () => {
  for (
    const [text, quote] of [
      ["The **café**   isn’t\nopen on “Sundays”.", 'The cafe\u0301 isn\'t open on "Sundays"'],
      ["- Call `open_file()` _before_ reading", "Call open_file() before reading"],
      ["See [the manual](https://example.com/a) for the limits", "See the manual for the limits"],
      ["> ## A ﬁne heading here", "A fine heading here"],
      ["この設計は単一障害点になります。", "単一障害点"],
      ["No.", "No."],
    ]
  ) assert.equal(checkQuote(text, quote), "verified", quote);
});

Deno.test("a changed, empty or trivial quote proves nothing", () => {
  const text = "We should not use Postgres for user_id lookups at -5 degrees.";
  for (
    const quote of [
      "We should use Postgres",
      "for userid lookups at",
      "lookups at 5 degrees",
      "",
      "** **",
    ]
  ) {
    assert.equal(checkQuote(text, quote), "not-found", quote);
  }
  assert.equal(checkQuote(text, "use Postgres"), "trivial");
  assert.equal(checkQuote("この設計は単一障害点になります。", "設計"), "trivial");
});

Deno.test("a located passage is the quote, whatever surrounds it", async () => {
  const noise = fc.array(
    fc.constantFrom("é", "**", " ", "\n", "ﬁ", "😀", "“", "한", "x", "`", "\t"),
  ).map((all) => all.join(""));
  await fc.assert(
    fc.property(noise, noise, noise, (before, within, after) => {
      const quote = `Quoted words${within}end here`;
      const text = `${before} ${quote} ${after}`;
      const [{ start, end }] = locateQuote(text, fold(quote));
      assert.equal(text.slice(start, end), quote);
    }),
    { seed: 7 },
  );
});

Deno.test("a long run of combining marks is folded in linear time", () => {
  const marks = "\u0301\u0323".repeat(200_000);
  assert.equal(checkQuote(`Some plain words ${marks}`, `Some plain words ${marks}`), "verified");
});
