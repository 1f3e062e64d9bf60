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

Deno.test("HTML in an answer stays text, and the rest keeps its formatting", () => {
  const table = "| Plan | Fee |\n| - | - |\n| **Team** | 40<br>a month |";
  assert.ok(exported(table).includes("> | **Team** | 40<br>a month |"));
  const mixed = exported("Use **List<String>** or `Set<T>`.<img src=x>\n\n```\n<b>\n```");
  assert.ok(
    mixed.includes("> Use **List&lt;String>** or `Set<T>`.&lt;img src=x>\n>\n> ```\n> <b>"),
  );
  assert.match(exported("<img src=x>\n\n    <b>code</b>"), /^> ```\n> <img/m);
});
