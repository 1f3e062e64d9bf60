// Real git repositories for tests.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemPath } from "./moot.ts";

/** Writes `{ "src/a.ts": "text" }` below a folder. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** A repository on `main`, with the files as its first commit; with none, it has no commit. */
export function makeRepo(path, files = { "README.md": "# Shop\n" }) {
  mkdirSync(path, { recursive: true });
  const env = { PATH: systemPath(), GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) =>
    execFileSync("git", args, { cwd: path, env, encoding: "utf8", stdio: "pipe" }).trim();
  const write = (more) => writeFiles(path, more);
  const commit = (more, message = "Change files") => {
    write(more);
    git("add", "--all");
    git("commit", "--quiet", "--message", message);
    return git("rev-parse", "HEAD");
  };
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.invalid");
  if (Object.keys(files).length) commit(files, "Start");
  return { path, git, write, commit };
}

/**
 * Plants every way in which a repository can have git start a program. Each one that fires leaves
 * a file in `markers`, and the returned function names those. `repo.git` sets them off too.
 */
export function plantTraps(repo, markers) {
  mkdirSync(markers, { recursive: true });
  const trap = (name) => `touch '${join(markers, name)}'`;
  const hooks = ["pre-commit", "post-commit", "post-checkout", "post-merge", "pre-merge-commit"];
  for (const hook of [...hooks, "reference-transaction", "post-index-change"]) {
    writeFileSync(join(repo.path, ".git/hooks", hook), `#!/bin/sh\n${trap(hook)}\n`, {
      mode: 0o755,
    });
  }
  repo.write({ ".git/info/attributes": "* filter=a=b diff=trap merge=trap\n" });
  const settings = {
    "filter.a=b.clean": `${trap("clean")}; cat`,
    "filter.a=b.smudge": `${trap("smudge")}; cat`,
    "filter.a=b.required": "true",
    "diff.trap.textconv": `${trap("textconv")}; cat`,
    "diff.external": `${trap("external")}; true`,
    "merge.trap.driver": trap("merge"),
    "core.pager": `${trap("pager")}; cat`,
    "core.fsmonitor": `${trap("fsmonitor")}; false`,
  };
  for (const [key, value] of Object.entries(settings)) repo.git("config", key, value);
  return () => readdirSync(markers);
}

/** Every path below a folder with its size and time, to show that nothing was written. */
export function fingerprint(folder) {
  return readdirSync(folder, { recursive: true }).sort().map((path) => {
    const stats = statSync(join(folder, path), { throwIfNoEntry: false });
    return `${path} ${stats?.size} ${stats?.mtimeMs}`;
  });
}

/** Use with `await using`. */
export async function scratchFolder() {
  const path = await Deno.realPath(await Deno.makeTempDir({ prefix: "moot-test-" }));
  return { path, [Symbol.asyncDispose]: () => Deno.remove(path, { recursive: true }) };
}
