import assert from "node:assert/strict";
import { toMarkdown } from "../../src/reports/markdown.ts";

const exported = (answer) =>
  toMarkdown(
    {
      heading: "Approved",
      standfirst: [],
      answer,
      sections: [],
      usage: "",
      record: [],
      earlier: [],
    },
    "Title",
  );

Deno.test("an image nested deeper than the parser looks is still shown verbatim", () => {
  const image = "![a](https://example.com/a.png)";
  for (const prose of [`${"> ".repeat(150)}${image}`, `${"[".repeat(150)}${image}`]) {
    assert.match(exported(prose), /^> ```$/m);
  }
  assert.doesNotMatch(exported("- A **list**\n  - with `![code]`"), /```/);
});
