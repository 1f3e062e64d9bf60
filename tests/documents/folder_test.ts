import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { zipFolder } from "../../src/cli/folder_zip.ts";
import { agreeable } from "../support/fake_provider/mod.ts";
import { assertHas, council, read } from "./support.ts";

function write(root, files) {
  for (const [name, text] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(root, name)), { recursive: true });
    Deno.writeTextFileSync(join(root, name), text);
  }
  return root;
}

Deno.test("a folder is one document, without what is ignored, secret or linked", async () => {
  await using held = await council(agreeable);
  const { moot, provider } = held;
  write(moot.cwd, {
    "outside.txt": "UNSENT",
    "specs/.gitignore": "\ufeff*.log\r\nbuild/\r\n",
    "specs/plan é.md": "Twelve places.",
    "specs/run.log": "UNSENT",
    "specs/build/out.txt": "UNSENT",
    "specs/.env": "A=UNSENT",
    "specs/api/.gitignore": "!kept.log",
    "specs/api/kept.log": "Kept after all.",
  });
  Deno.symlinkSync("../outside.txt", join(moot.cwd, "specs/link.txt"));
  Deno.symlinkSync("..", join(moot.cwd, "specs/up"));
  const { code, stdout } = await moot.run(["ask", "Enough?", "--attach", "specs/"]);
  assert.equal(code, 0);
  const sent = JSON.stringify(provider.requests);
  assertHas(sent, ["[File: specs/plan é.md]\\nTwelve places.", "Kept after all."], "prompts");
  assert.doesNotMatch(sent, /UNSENT/);
  assertHas(stdout.replace(/\s+/g, " "), [
    "specs/build, specs/run.log: A .gitignore leaves it out.",
    "specs/.env: It looks secret",
    "specs/link.txt, specs/up: It is a link.",
  ], "verdict");
});

Deno.test("a repository's rules reach into a folder, unless they leave out the folder itself", async () => {
  const root = write(Deno.makeTempDirSync(), {
    ".git/info/exclude": "mine.txt",
    ".gitignore": "/docs/draft.md\nout/",
    "docs/draft.md": "a",
    "docs/mine.txt": "b",
    "docs/final.md": "c",
    "out/report.txt": "d",
  });
  const textOf = async (folder) => (await read("f", await zipFolder(join(root, folder)))).text;
  assert.equal(await textOf("docs"), "[File: docs/final.md]\nc");
  assert.equal(await textOf("out"), "[File: out/report.txt]\nd");
});

Deno.test("a folder past a limit is refused, and ignored files do not count", async () => {
  const names = Array.from({ length: 2001 }, (_, at) => [`${at}.log`, "a"]);
  const root = write(Deno.makeTempDirSync(), { ...Object.fromEntries(names), "z.txt": "Last" });
  await assert.rejects(zipFolder(root), /over 2,000 files/);
  write(root, { ".gitignore": "*.log" });
  assert.match((await read("f", await zipFolder(root))).text, /Last/);
  Deno.truncateSync(join(root, "z.txt"), 51 * 1024 * 1024);
  await assert.rejects(zipFolder(root), /over 50 MB/);
});
