// What members look up in the documents stays with them, until the owner removes the text.
import assert from "node:assert/strict";
import { BURIED_FACT, council, filler } from "../documents/support.ts";
import { filesWith } from "../store/support.ts";
import { reply } from "../support/fake_provider/mod.ts";

const TERMS = { "terms.txt": filler(6000).with(4999, BURIED_FACT).join("\n") };
const SEARCH = { toolCalls: [{ name: "search_documents", input: { query: "turbine" } }] };

Deno.test("a juror has its own look-ups in round two, and nobody else does", async () => {
  await using run = await council(({ step, seat, toolResults }) => {
    if (step === "juror" && seat === "A" && !toolResults.length) return SEARCH;
    if (step !== "juror" && step !== "rebuttal") return;
    return reply("", { position: seat === "A" ? "Yes" : "No", reasons: ["The terms say so."] });
  });
  await run.moot.run(["jury", "Sign?", "--option", "Yes", "--option", "No", ...run.attach(TERMS)]);
  const later = run.provider.requests.filter(({ step }) => step !== "juror");
  const seen = later.map(({ step, seat, text }) => `${step} ${seat} ${text.includes(BURIED_FACT)}`);
  assert.deepEqual(seen.sort(), ["foreman A false", "rebuttal A true", "rebuttal B false"]);
});

Deno.test("removing the documents' text removes what members looked up in it", async () => {
  await using run = await council(({ step, toolResults }) =>
    step === "opening" && !toolResults.length ? SEARCH : undefined
  );
  const { moot, provider } = run;
  const { id } = await moot.json(["ask", "Summarise.", ...run.attach(TERMS)]);
  assert.ok(provider.requests.at(-1).text.includes(BURIED_FACT));
  await moot.json(["documents", "forget", id, "--yes"]);
  assert.deepEqual(await filesWith(moot.dataDir, BURIED_FACT), []);
  await moot.run(["reconvene", id, "Again."]);
  assert.match(provider.requests.at(-1).text, /Again\./);
  assert.ok(!provider.requests.at(-1).text.includes(BURIED_FACT));
});
