// Finding and starting the programs that sit as members.
import { mkdir, readFile, rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import which from "which";
import { minimalEnvironment } from "../../host/environment.ts";
import { type ProcessOptions, type ProcessResult, runProcess } from "../../host/process.ts";
import type { Invocation } from "../../host/self.ts";
import { makeSocketFolder } from "../../host/socket_folder.ts";
import { realSearchPath } from "../layers.ts";
import { tiedTo, untie, watchOver } from "./tether.ts";

/** How to start a program on the PATH or in ~/.local/bin, where the vendors' installers put it. */
export async function findProgram(name: string): Promise<Invocation | null> {
  const { PATH = "", HOME, USERPROFILE } = minimalEnvironment();
  const home = HOME ?? USERPROFILE;
  const path = home ? PATH + delimiter + join(home, ".local", "bin") : PATH;
  const found = await which(name, { path, nothrow: true });
  if (!found) return null;
  return /\.(cmd|bat)$/i.test(found) ? await followShim(found) : { command: found, args: [] };
}

/** npm's Windows shims are batch files, and cmd.exe would reinterpret the arguments. */
export async function followShim(shim: string): Promise<Invocation | null> {
  const target = (await readFile(shim, "utf8")).match(/"%~?dp0%?\\([^"]+)"\s+%\*/)?.[1];
  if (!target) return null;
  const file = join(dirname(shim), ...target.split("\\"));
  return /\.exe$/i.test(file) ? { command: file, args: [] } : { command: "node", args: [file] };
}

/** One run's private files. The program makes sockets among them. */
export interface Workdir extends AsyncDisposable {
  root: string;
  /** A working directory with nothing in it. */
  empty: string;
  tmp: string;
  /** Where a session that is kept has its home. Members cannot read it. */
  home: string;
  /** Writes a file for the program to read, and gives its path. */
  file(name: string, text: string): Promise<string>;
  folder(name: string): Promise<string>;
}

export async function openWorkdir(): Promise<Workdir> {
  const root = await makeSocketFolder("moot-");
  const watcher = watchOver(root);
  const folder = async (name: string): Promise<string> => {
    await mkdir(join(root, name), { recursive: true });
    return join(root, name);
  };
  return {
    root,
    empty: await folder("empty"),
    tmp: await folder("tmp"),
    home: join(root, "kept"),
    folder,
    async file(name: string, text: string): Promise<string> {
      await Deno.writeTextFile(join(root, name), text);
      return join(root, name);
    },
    async [Symbol.asyncDispose]() {
      // A command may leave a folder that cannot be emptied; that is no reason to lose its reply.
      await rm(root, { recursive: true, force: true }).catch(() => {});
      await watcher?.[Symbol.asyncDispose]();
    },
  };
}

/** Linux allows 128 KiB in one argument. Windows allows 32,767 characters in all, quoting included. */
const ARGUMENT_BYTES = Deno.build.os === "windows" ? 15_000 : 120_000;

export const fitsArgument = (text: string): boolean =>
  !text.includes("\0") && new Blob([text]).size <= ARGUMENT_BYTES;

export type Launch = Omit<Partial<ProcessOptions>, "command"> & { args: string[] };

/** A proxy that the owner passes through is never sent what is meant for this machine. */
function environment(): Record<string, string> {
  const basics = minimalEnvironment();
  const direct = [basics.no_proxy ?? basics.NO_PROXY ?? [], "localhost,127.0.0.1,::1"].flat()
    .join();
  return { ...basics, PATH: realSearchPath(basics.PATH), NO_PROXY: direct, no_proxy: direct };
}

/** Runs it in the workdir's empty folder, with a minimal environment, unless `launch` says more. */
export function runInWorkdir(
  program: Invocation,
  workdir: Workdir,
  launch: Launch,
): Promise<ProcessResult> {
  return runProcess({
    cwd: workdir.empty,
    ...launch,
    ...tiedTo(workdir.root, { ...program, args: [...program.args, ...launch.args] }),
    env: { ...environment(), TMPDIR: workdir.tmp, ...launch.env },
  }).finally(() => untie(workdir.root));
}

/** What a program said last on its error stream, in one short line. */
export function lastOutput({ stderr, code }: ProcessResult): string {
  const lines = stderr.split("\n").filter((line) => line.trim());
  const said = lines.findLast((line) => /^(error|bwrap)\b/i.test(line)) ?? lines.at(-1);
  return said?.trim().slice(0, 400) ?? `It exited with status ${code}.`;
}

export const isOlder = (version: string, than: string): boolean =>
  version.localeCompare(than, "en", { numeric: true }) < 0;
