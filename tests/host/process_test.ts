import assert from "node:assert/strict";
import { runProcess } from "../../src/host/process.ts";
import { scratchFolder } from "../support/repo.ts";

Deno.test("a repeatable program that Ctrl-C ends is run again, and no other is", async () => {
  const script = "if [ -e ran ]; then echo whole; else : >ran; echo half; kill -INT $$; fi";
  for (const [repeatable, expected] of [[true, [0, "whole\n"]], [false, [130, "half\n"]]]) {
    await using folder = await scratchFolder();
    const options = { command: "/bin/sh", args: ["-c", script], env: {}, cwd: folder.path };
    const { code, stdout } = await runProcess({ ...options, repeatable });
    assert.deepEqual([code, stdout], expected);
  }
});
