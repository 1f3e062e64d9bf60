import assert from "node:assert/strict";
import { withFieldList } from "../../src/prompts/field_list.ts";
import { Table } from "../support/table.ts";

Deno.test("a field list names all that the template did, and only the tail changes", () => {
  for (const review of [false, true]) {
    for (const { prompt } of new Table({ floor: "rounds", first: { review } }).play().asked) {
      const listed = withFieldList(prompt);
      const [instructions, template] = prompt.tail.split("```json");
      assert.deepEqual({ ...listed, tail: "" }, { ...prompt, tail: "" });
      assert.ok(listed.tail.startsWith(instructions));
      assert.doesNotMatch(listed.tail, /```/);
      for (const [, words] of template.matchAll(/"([^"]+)"/g)) {
        assert.ok(listed.tail.slice(instructions.length).includes(words), words);
      }
    }
  }
});
