// What differs between systems, in tests that run on each of them.
import assert from "node:assert/strict";
import childProcess from "node:child_process";
import { socketFolderParent } from "../../src/host/socket_folder.ts";
import { spawnChild } from "../../src/host/spawn.ts";
import { variables } from "../../src/host/environment.ts";
import { rulePattern } from "../../src/members/cli/claude_rules.ts";
import { belongsToPrograms } from "../../src/workspace/paths.ts";

Deno.test("Claude Code's rules spell a Windows path in POSIX form", () => {
  for (
    const [system, path, pattern] of [
      ["windows", String.raw`C:\Users\Ann Lee\shop\.env`, "//c/Users/Ann Lee/shop/.env"],
      ["windows", String.raw`d:\app (old)\[id]`, String.raw`//d/app \(old\)/\[id\]`],
      ["windows", String.raw`\\?\C:\shop`, "//c/shop"],
      ["windows", String.raw`\\host\share\shop`, "///host/share/shop"],
      ["windows", String.raw`\\?\UNC\host\share`, "///host/share"],
      ["darwin", "/Users/ann/shop", "//Users/ann/shop"],
      ["linux", String.raw`/srv/C:\a*`, String.raw`//srv/C:\\a\*`],
    ]
  ) assert.equal(rulePattern(system, path), pattern);
});

Deno.test("sockets go in the temporary folder only where their paths would work", () => {
  const parent = (system, temporary) => socketFolderParent(system, temporary, "moot-sandbox-");
  const ofLength = (bytes) => "/".padEnd(bytes, "t");
  for (
    const [system, temporary] of [
      ["linux", ofLength(48)],
      ["darwin", ofLength(44)],
      ["windows", String.raw`C:\Users\a-very-long-name.of-the-company\AppData\Local\Temp`],
    ]
  ) assert.equal(parent(system, temporary), temporary);
  for (
    const [system, temporary] of [
      ["linux", ofLength(49)],
      ["darwin", ofLength(45)],
      ["darwin", "/private/var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T"],
      ["linux", `/home/${"名".repeat(14)}/tmp`],
      ["linux", "/home/lee,ann/tmp"],
    ]
  ) assert.equal(parent(system, temporary), "/tmp");
});

Deno.test("macOS's cloud folders are the owner's, and the rest of Library is not", () => {
  const owners = [
    "Library/CloudStorage/Dropbox/shop",
    "Library/CloudStorage/GoogleDrive-ann@example.com/My Drive/shop",
    "Library/Mobile Documents/com~apple~CloudDocs/shop",
    "Library books",
  ];
  const programs = [
    ...["Library", "Library/Keychains", "Library/CloudStorage", "Library/Mobile Documents"],
    ...["Library/CloudStorageOld/a", ".ssh", ".Trash/Library/CloudStorage/a", "AppData/Local"],
  ];
  assert.deepEqual(owners.filter(belongsToPrograms), []);
  assert.deepEqual(programs.filter(belongsToPrograms), programs);
});

const ECHO = `
  console.log(JSON.stringify([Deno.args, Deno.env.get("GIVEN"), Deno.env.has("KEPT_BACK")]));
  console.error((await new Response(Deno.stdin.readable).text()).length);
  Deno.exit(7);`;

Deno.test("a child on Windows has an unseen console, and otherwise runs as any other", async () => {
  const { spawn } = childProcess;
  const asked = [];
  childProcess.spawn = (command, args, options) => {
    asked.push([options.detached, options.windowsHide]);
    return spawn(command, args, options);
  };
  Deno.env.set("KEPT_BACK", "1");
  const words = ["a b", '"quoted"', "", "--flag"];
  const env = { ...variables(["SystemRoot", "HOME", "DENO_DIR"]), GIVEN: "yes" };
  const options = { args: ["eval", "--no-config", ECHO, "--", ...words], env, ownGroup: true };
  try {
    for (const input of ["", "é".repeat(300_000)]) {
      const hasInput = input !== "";
      const child = await spawnChild(Deno.execPath(), { ...options, hasInput }, "windows");
      const [{ code }, stdout, stderr] = await Promise.all([
        child.status,
        new Response(child.stdout).json(),
        new Response(child.stderr).json(),
        hasInput && new Blob([input]).stream().pipeTo(child.stdin),
      ]);
      assert.deepEqual([code, stdout[0].slice(-4), stdout.slice(1)], [7, words, ["yes", false]]);
      assert.equal(stderr, input.length);
    }
    await assert.rejects(spawnChild("no-such-program", options, "windows"), { code: "ENOENT" });
  } finally {
    childProcess.spawn = spawn;
    Deno.env.delete("KEPT_BACK");
  }
  assert.deepEqual(asked, Array(3).fill([false, true]));
});
