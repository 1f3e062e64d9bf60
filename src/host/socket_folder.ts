// Temporary folders in which Unix sockets are made. A socket's path has a short limit.
import { Buffer } from "node:buffer";
import { mkdtemp, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { System } from "./spawn.ts";

/** The longest name that the sandbox library, which Claude Code uses too, gives a socket. */
const LONGEST_SOCKET = "claude-socks-0123456789abcdef.sock";
/** socat, which relays the sandbox's proxy, reads these in a path as its own syntax. */
const SOCAT_SYNTAX = /[,:!"'\\()[\]{}]/;

/** Where to make a folder named by `prefix`: in `temporary` if sockets work there, else in /tmp. */
export function socketFolderParent(system: System, temporary: string, prefix: string): string {
  if (system === "windows") return temporary;
  const longest = `${temporary}/${prefix}XXXXXX/tmp/${LONGEST_SOCKET}`;
  const fits = Buffer.byteLength(longest) <= (system === "linux" ? 107 : 103);
  return fits && !SOCAT_SYNTAX.test(temporary) ? temporary : "/tmp";
}

/** Makes a private folder that can hold sockets, as can a `tmp` in it. Gives its real path. */
export async function makeSocketFolder(prefix: string): Promise<string> {
  const parent = socketFolderParent(Deno.build.os, await realpath(tmpdir()), prefix);
  return await realpath(await mkdtemp(join(parent, prefix)));
}
