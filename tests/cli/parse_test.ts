import assert from "node:assert/strict";
import { parseArguments } from "../../src/cli/parse.ts";

const COMMANDS = [{ name: "serve" }, { name: "list" }];

Deno.test("common flags may stand before the command, with their values", () => {
  for (const line of ["--code list --json list", "--json --code=list list"]) {
    const { command, flags } = parseArguments(COMMANDS, line.split(" "));
    assert.deepEqual([command.name, flags], ["list", { code: "list", json: true }]);
  }
  assert.equal(parseArguments(COMMANDS, ["--json"]).command.name, "serve");
  assert.throws(() => parseArguments(COMMANDS, ["--code"]), /needs a value/);
});
