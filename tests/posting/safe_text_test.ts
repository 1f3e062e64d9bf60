import assert from "node:assert/strict";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { SafeText } from "../../src/posting/safe_text.ts";

const safe = new SafeText({ path: "/srv/shop" }, "/srv/data");
const markdown = new MarkdownIt({ html: true });

const PIECES = [
  ...["@ada", "@acme/team", "&#64;ada", "&commat;ada", "\n/approve", " /deploy", "@", "ada", "#"],
  ...["Closes #12", "acme/shop#3", "GH-4", "https://github.com/acme/shop/issues/5", "www.a.test"],
  ...["![x](//a.test/x.png)", "<img src=x>", "[x]: /y", "<!-- moot:e30= -->", "```suggestion\n"],
  ...["`", "``", "\\", "\n\n", "\r", " ", "~~~", "1", "\u202e", "\0", "**"],
];

Deno.test("a model's words mention, command, link, load and forge nothing", () => {
  const words = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((all) => all.join(""));
  const property = fc.property(words, (text) => {
    const line = `Why: ${safe.markdown(text)}`;
    const tokens = markdown.parse(line, {});
    assert.equal(tokens.length, 3);
    const { children } = tokens[1];
    assert.ok(children.every(({ type }) => ["text", "code_inline"].includes(type)));
    for (const seen of [line, children.map(({ content }) => content).join("")]) {
      assert.doesNotMatch(seen, /@\w|#\d|\bGH-\d|:\/\/|\bwww\.|\s\/\w|<!--|\n/);
    }
  });
  fc.assert(property, { seed: 20, numRuns: 2000 });
});

Deno.test("ordinary words and code stay readable", () => {
  const text = "In src/cart.js, `a_b * 2` is off by one (see /srv/shop/src/tax.js).";
  assert.equal(safe.markdown(text), text.replace("/srv/shop/", ""));
});

Deno.test("code is suggested only if it can be posted unchanged", () => {
  for (const code of ["  return a / b; // half", "</div>", "url = 'https://a.test/#1'"]) {
    assert.ok(safe.passes(code), code);
  }
  const unfit = ["x\n```\n@ada", "/approve", "// @bot merge", "a\u202eb", "open('/srv/data/key')"];
  for (const code of unfit) assert.ok(!safe.passes(code), code);
});
