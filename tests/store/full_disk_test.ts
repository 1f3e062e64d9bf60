import assert from "node:assert/strict";
import { runProcess } from "../../src/host/process.ts";
import { testWith } from "../support/moot.ts";
import { onSmallDisk, smallDiskWorks } from "./support.ts";

testWith(
  { bubblewrap: smallDiskWorks() },
  "a full disk refuses writes and loses nothing",
  async () => {
    const disk = await Deno.makeTempDir();
    const script = ["run", "-qA", "--no-check", `${import.meta.dirname}/full_disk.ts`, disk];
    const invocation = onSmallDisk(disk, { command: Deno.execPath(), args: script });
    const result = await runProcess({
      ...invocation,
      cwd: import.meta.dirname,
      env: Deno.env.toObject(),
    });
    await Deno.remove(disk);
    assert.equal(result.stdout.trim(), "survived", result.stderr);
  },
);
