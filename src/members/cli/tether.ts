// A program in its own process group outlives a server that crashes. It would go on spending, and
// writing in a checkout that the resumed meeting is using.
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Invocation } from "../../host/self.ts";

/** Input ends without a line only if the server has died. */
const WATCH = `read -r _ || { kill -TERM "-$(cat "$0/pid")"; sleep 1; rm -rf "$0"; }`;

const HAS_SHELL = Deno.build.os !== "windows";

/** Until disposal, the server's death ends the program that is tied to `folder`, and removes it. */
export function watchOver(folder: string): AsyncDisposable | null {
  if (!HAS_SHELL) return null;
  const watcher = new Deno.Command("/bin/sh", {
    args: ["-c", WATCH, folder],
    clearEnv: true,
    detached: true,
    stdin: "piped",
    stdout: "null",
    stderr: "null",
  }).spawn();
  watcher.ref();
  return {
    async [Symbol.asyncDispose]() {
      await new Blob(["\n"]).stream().pipeTo(watcher.stdin).catch(() => {});
      await watcher.status;
    },
  };
}

export function tiedTo(folder: string, { command, args }: Invocation): Invocation {
  if (!HAS_SHELL) return { command, args };
  return {
    command: "/bin/sh",
    args: ["-c", 'echo $$ >"$0/pid"; exec "$@"', folder, command, ...args],
  };
}

/** A folder can outlive its program, whose id the system may then give to another. */
export const untie = (folder: string): Promise<void> => rm(join(folder, "pid"), { force: true });
