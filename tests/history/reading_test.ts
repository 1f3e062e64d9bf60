import assert from "node:assert/strict";
import { asRead, quoteAsRead } from "../../src/lib/markdown_marks.ts";
import { existingFolder } from "../../src/workspace/paths.ts";
import { agreeable, reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

Deno.test("Markdown's marks are dropped, and code's are not", () => {
  assert.equal(asRead("a **b _c_** `d*e*` [f](g) **重要**です"), "a b c d*e* f 重要です g");
  for (
    const code of ["f(*args, **kwargs)", "a**b + c**d", "__init__", "snake_case_name", "2 * 3 * 4"]
  ) {
    assert.deepEqual([asRead(code), quoteAsRead(code)], [code, code]);
  }
  assert.equal(quoteAsRead("is safe.** But **Use WAL"), "is safe. But Use WAL");
});

Deno.test("a search crosses bold text and reaches the archive, where nobody may speak", async () => {
  await using provider = startFakeProvider((request) =>
    request.step === "opening"
      ? reply("Keep **one small** file of `zebras` here.", { position: "A file" })
      : agreeable(request)
  );
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider);
  const { stdout } = await moot.run(["ask", "Where?", "--call-limit", "3", "--json"]);
  const { id } = JSON.parse(stdout);
  await moot.run(["archive", id]);
  for (const search of ['"keep one small file of zebras"', '"keep **one small** file"']) {
    const found = await moot.json(["list", "--search", search]);
    assert.deepEqual(found.map((each) => [each.id, each.archived]), [[id, true]]);
  }
  assert.deepEqual(await moot.json(["list"]), []);
  const said = await moot.run(["say", id, "Go on"]);
  assert.deepEqual([said.code, /archived/.test(said.stderr)], [1, true]);
});

Deno.test("a pasted path is found despite spaces or quotation marks round it", async () => {
  const folder = await Deno.realPath(await Deno.makeTempDir());
  for (const typed of [`${folder} `, ` ${folder}\n`, `"${folder}"`]) {
    assert.equal(await existingFolder(typed), folder);
  }
  await Deno.mkdir(`${folder}/a`);
  await Deno.mkdir(`${folder}/a `);
  assert.equal(await existingFolder(`${folder}/a `), `${folder}/a `);
  await Deno.remove(folder, { recursive: true });
});
