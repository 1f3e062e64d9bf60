import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { mayGo } from "../../src/history/retention.ts";
import { runningServer } from "../../src/host/server_file.ts";
import { plant } from "../members/cli/support.ts";
import { filesWith } from "../store/support.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot, until } from "../support/moot.ts";
import { makeRepo, scratchFolder, writeFiles } from "../support/repo.ts";
import { seatMembers } from "../support/seats.ts";

for (const signal of ["SIGTERM", "SIGKILL"]) {
  Deno.test(`a review that is starting leaves nothing behind after ${signal}`, async () => {
    await using programs = await scratchFolder();
    await using provider = startFakeProvider();
    await using moot = await scratchMoot({ path: [programs.path] });
    await seatMembers(moot, provider);
    const repo = makeRepo(join(moot.root, "shop"));
    repo.write({ "README.md": "quokka\n" });
    const { pid } = await moot.server();
    // Once the diff is kept, the next program that the server starts waits for the server's end.
    const waiting = join(programs.path, "waiting");
    for (const name of ["git", "bwrap"]) {
      plant(programs.path, {
        [name]: `#!/bin/sh
          if grep -rqs quokka ${moot.dataDir}/meetings; then
            touch ${waiting}; while [ -e ${waiting} ]; do sleep 0.05; done; exit 1
          fi
          exec ${which.sync(name, { nothrow: true }) ?? "false"} "$@"`,
      });
    }
    const review = moot.run(["review", repo.path]);
    await until(() => existsSync(waiting), "the diff to be kept");
    Deno.kill(pid, signal);
    await until(() => !runningServer(moot.dataDir), "the server to end");
    rmSync(waiting);
    assert.notEqual((await review).code, 0);
    if (signal === "SIGKILL") assert.deepEqual(await moot.json(["list"]), []);
    assert.deepEqual(readdirSync(join(moot.dataDir, "meetings")), []);
    assert.deepEqual(filesWith(moot.dataDir, "quokka"), []);
  });
}

Deno.test("a meeting that lost its card and catalog entry is listed again, never cleared up", async () => {
  await using moot = await scratchMoot();
  const whole = await moot.json(["demo"]);
  const hurt = await moot.json(["demo"]);
  await moot.run(["server", "stop", "--yes"]);
  rmSync(join(moot.dataDir, "catalog"), { recursive: true });
  writeFiles(moot.dataDir, {
    [`meetings/${whole.id}/card.json`]: '[{"summ',
    [`starting/${whole.id}`]: "",
    [`meetings/${hurt.id}/card.json`]: "",
    [`meetings/${hurt.id}/log.kv`]: "noise",
    "meetings/0123456789ab/change.diff": "left by an earlier release",
    "meetings/.DS_Store": "",
    "token": "a",
  });
  const listed = await moot.json(["list"]);
  assert.deepEqual(listed.map(({ id }) => id).sort(), ["0123456789ab", whole.id, hurt.id].sort());
  assert.deepEqual(listed.filter(mayGo), []);
  assert.equal((await moot.json(["show", whole.id])).digest, whole.digest);
  assert.match((await moot.run(["show", hurt.id])).stderr, /log\.kv, is damaged.*Restore/);
  assert.equal(readFileSync(join(moot.dataDir, "token"), "utf8").length, 43);
  for (const { id } of listed) assert.equal((await moot.run(["delete", id, "--yes"])).code, 0);
  assert.deepEqual(readdirSync(join(moot.dataDir, "meetings")), [".DS_Store"]);
});
