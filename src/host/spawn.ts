// Starts a child in the way that each system needs.

export type System = typeof Deno.build.os;

export interface SpawnOptions {
  args: string[];
  /** The child's whole environment. */
  env: Record<string, string>;
  cwd?: string;
  hasInput: boolean;
  /** Ctrl-C at this process's terminal must not reach it. */
  ownGroup: boolean;
}

export interface Child {
  pid: number;
  status: Promise<{ code: number; signal: string | null }>;
  stdin: WritableStream<Uint8Array> | null;
  stdout: ReadableStream<Uint8Array<ArrayBuffer>>;
  stderr: ReadableStream<Uint8Array<ArrayBuffer>>;
}

export async function spawnChild(
  command: string,
  options: SpawnOptions,
  system: System = Deno.build.os,
): Promise<Child> {
  if (system === "windows") return await spawnWithoutWindow(command, options);
  const { args, cwd, env, hasInput, ownGroup } = options;
  const child = new Deno.Command(command, {
    args,
    cwd,
    env,
    clearEnv: true,
    detached: ownGroup,
    stdin: hasInput ? "piped" : "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  child.ref();
  const { pid, status, stdout, stderr } = child;
  return { pid, status, stdin: hasInput ? child.stdin : null, stdout, stderr };
}

/**
 * On Windows a detached process, such as the background server, has no console, so each program
 * that it starts opens a window. `windowsHide`, which Deno.Command lacks, gives the child an unseen
 * console instead. The child's own children share that, and Ctrl-C does not reach it.
 */
async function spawnWithoutWindow(command: string, options: SpawnOptions): Promise<Child> {
  const { args, cwd, env, hasInput } = options;
  const { Readable, Writable } = process.getBuiltinModule("node:stream");
  const child = process.getBuiltinModule("node:child_process")
    .spawn(command, args, { cwd, env, detached: false, windowsHide: true });
  const status: Child["status"] = new Promise((done) =>
    child.once("exit", (code, signal) => done({ code: code ?? 1, signal }))
  );
  if (!hasInput) child.stdin.end();
  const streams = {
    stdin: hasInput ? Writable.toWeb(child.stdin) : null,
    stdout: Readable.toWeb(child.stdout) as Child["stdout"],
    stderr: Readable.toWeb(child.stderr) as Child["stderr"],
  };
  const { pid } = child;
  if (pid === undefined) throw await new Promise((done) => child.once("error", done));
  return { pid, status, ...streams };
}
