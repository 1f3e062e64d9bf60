import assert from "node:assert/strict";
import { agreeable, reply } from "../support/fake_provider/mod.ts";
import { until } from "../support/moot.ts";
import { assertHas, council } from "./support.ts";

const exported = async (moot, id, format) =>
  (await moot.run(["export", id, "--format", format])).stdout;

Deno.test("a document that comes with a message follows it, and can be quoted", async () => {
  const spoken = Promise.withResolvers();
  await using held = await council(async (request) => {
    await spoken.promise;
    if (request.step !== "floor") return agreeable(request);
    const evidence = [{ document: "a (2).txt", quote: "The hall seats ninety people." }];
    return reply("The late note settles it.", { stance: "agree", evidence });
  });
  const { moot, provider, attach } = held;
  const { id } = await moot.json(["ask", "Room?", "--no-wait", ...attach({ "a.txt": "First." })]);
  await until(() => provider.requests.length === 2);
  const unread = await moot.run(["say", id, "This.", ...attach({ "bad.pdf": "%PDF-1.4" })]);
  assert.match(unread.stderr, /bad.pdf could not be read/);
  await moot.json([
    "say",
    id,
    "See this.",
    ...attach({ "a.txt": "The hall seats ninety people." }),
  ]);
  spoken.resolve();
  await moot.run(["watch", id]);

  const { text } = provider.requests[2];
  const opening = provider.requests[0].text;
  assert.ok(text.startsWith(opening.slice(0, opening.indexOf("</document>"))));
  assert.match(
    text,
    /See this\.\s*<\/entry>\s*<document name="a \(2\).txt"[^>]*>\s*The hall seats/,
  );
  const { transcript, documents } = JSON.parse(await exported(moot, id, "json"));
  const [quote] = transcript.find(({ kind }) => kind === "floor").evidence;
  assert.equal(quote.found.evidence, "verified");
  assert.deepEqual(documents.map(({ entry }) => entry), [undefined, "e3"]);
});

Deno.test("a later session's documents are its own, and are searched and removed with the rest", async () => {
  await using held = await council(agreeable);
  const { moot, provider, attach } = held;
  const { id } = await moot.json(["ask", "Room?", ...attach({ "first.txt": "One." })]);
  const last = provider.requests.at(-1).text;
  await moot.json(["reconvene", id, "And now?", "--attach", "-"], { stdin: "Zeppelin hangar" });
  const { text } = provider.requests.at(-1);
  assert.ok(text.startsWith(last.slice(0, last.lastIndexOf("</entry>"))));
  assertHas(text, ["Zeppelin hangar"], "prompt");
  await until(async () => (await moot.run(["list", "--search", "zeppelin"])).stdout.includes(id));

  for (const format of ["markdown", "html"]) {
    const [first, second] = (await exported(moot, id, format)).split("Question 2 of 2");
    assert.deepEqual([first.includes("first.txt"), first.includes("stdin.txt")], [true, false]);
    assertHas(second, ["first.txt", "stdin.txt (attached to "], format);
  }
  assertHas(await exported(moot, id, "adr"), ["first.txt", "stdin.txt"], "adr");
  const record = await exported(moot, id, "record");
  assert.equal((await moot.run(["verify", "-"], { stdin: record })).code, 0);

  await moot.json(["documents", "forget", id, "--yes"]);
  await moot.run(["reconvene", id, "Again?"]);
  await moot.run(["reconvene", id, "And this?"], { stdin: "Third paper" });
  assert.doesNotMatch(provider.requests.at(-1).text, /Zeppelin/);
  assert.match(provider.requests.at(-1).text, /Third paper/);
});
