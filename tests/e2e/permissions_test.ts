import assert from "node:assert/strict";
import { join } from "node:path";
import { runProcess } from "../../src/host/process.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { mootInvocation, scratchMoot, testWith } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

/** Loaded before Moot, it prints what the process still holds when it ends. */
const WITNESS = `addEventListener("unload", () => console.error("\\nHolds:", [
  "read", "write", "net", "run", "env", "sys", "ffi",
].filter((name) => Deno.permissions.querySync({ name }).state === "granted").join()));`;

testWith(
  { "the bundle": !Deno.env.get("MOOT_TEST_BIN") },
  "a command holds only what it needs",
  async () => {
    await using provider = startFakeProvider();
    await using moot = await scratchMoot();
    const witness = join(moot.root, "witness.js");
    await Deno.writeTextFile(witness, WITNESS);
    async function assertHolds(args, expected) {
      const { command, args: [run, ...rest] } = mootInvocation(args);
      const { code, stdout, stderr } = await runProcess({
        command,
        args: [run, `--preload=${witness}`, ...rest],
        cwd: moot.cwd,
        env: moot.env,
      });
      assert.deepEqual(
        [args, code, /^Holds: ?(.*)$/m.exec(stderr)?.[1]],
        [args, 0, expected],
        stderr,
      );
      return stdout;
    }

    await assertHolds(["list"], "net"); // It has had to start the server.
    await seatMembers(moot, provider);
    const { id } = JSON.parse(await assertHolds(["ask", "Which database?", "--json"], "read,net"));
    await assertHolds(["show", id], "net");
    await assertHolds(["export", id, "--output", "record.jsonl"], "write,net");
    await assertHolds(["verify", "record.jsonl"], "");
    await assertHolds(["documents", "read", "record.jsonl"], "read,run,env");
    await assertHolds(["playbooks"], "");
    await assertHolds(["open"], "");
    await assertHolds(["server", "stop"], "read,net");
  },
);
