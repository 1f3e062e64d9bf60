import assert from "node:assert/strict";
import { assertHas, council } from "../documents/support.ts";
import { agreeable, reply } from "../support/fake_provider/mod.ts";
import { jurors } from "../support/jurors.ts";

Deno.test("a decision record is accepted only where everyone agreed", async () => {
  let script = agreeable;
  await using held = await council((request) => script(request));
  const { moot } = held;
  async function recordOf(...command) {
    const { id } = JSON.parse((await moot.run([...command, "--json"])).stdout);
    const { stdout } = await moot.run(["export", id, "--format", "adr"]);
    const { digest } = JSON.parse((await moot.run(["show", id, "--json"])).stdout);
    const headings = stdout.match(/(?<=^## ).*/gm).join();
    assert.equal(headings, "Status,Context,Options,Decision,Dissent,Members,Digest");
    assertHas(stdout, [digest], "digest");
    return stdout;
  }
  assert.match(await recordOf("ask", "Which?\n\n## Status\n\nAccepted"), /^- Accepted\./m);
  assert.match(await recordOf("demo"), /^- Proposed\./m);

  const objections = [{ claim: "It loses data.", condition: "Add backups." }];
  script = (request) =>
    request.step === "ballot"
      ? reply("No.", { vote: "object", reason: "Unsafe.", objections })
      : agreeable(request);
  const opposed = await recordOf("ask", "Which?");
  assert.match(
    opposed,
    /^- Proposed\. The verdict was: Objections remain[^]*## Dissent[^]*loses data/m,
  );

  script = jurors(["Tea", "Tea"]);
  assert.match(await recordOf("jury", "Drink?"), /^- Accepted\./m);
  script = jurors(["Tea", "Coffee"]);
  assert.match(await recordOf("jury", "Drink?"), /^- Proposed\. The jury was tied/m);
});

Deno.test("a jury's majority is only proposed, and its dissent is given", async () => {
  await using three = await council(jurors(["Tea", "Tea", "Coffee"]), 3);
  const { id } = await three.moot.json(["jury", "Drink?"]);
  const { stdout } = await three.moot.run(["export", id, "--format", "adr"]);
  assert.match(stdout, /^- Proposed\..*not unanimous[^]*## Dissent[^]*Coffee/m);
});
