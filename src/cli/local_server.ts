// Finds the data folder's server, and starts one in the background if none runs.
import { selfInvocation } from "../host/self.ts";
import { runningServer, type ServerFile, serverLog } from "../host/server_file.ts";
import { Refusal } from "../rules/core/refusal.ts";

const START_MS = 60_000;
/** How long to wait for the other server, when several commands start one at once. */
const RIVAL_MS = 10_000;
const MAX_LOG_BYTES = 1024 * 1024;

/** The exit status of `serve --background` when another server holds the data folder. */
export const FOLDER_IN_USE = 75;

const moment = (): Promise<void> => new Promise((done) => setTimeout(done, 10));

export async function startServer(dataDir: string, args: string[] = []): Promise<ServerFile> {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const fs = process.getBuiltinModule("node:fs");
  fs.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const log = fs.openSync(serverLog(dataDir), "a", 0o600);
  if (fs.fstatSync(log).size > MAX_LOG_BYTES) fs.ftruncateSync(log);
  const start = fs.fstatSync(log).size;
  const self = selfInvocation(["serve", "--background", ...args]);
  const child = spawn(self.command, self.args, {
    cwd: dataDir,
    // Deno's check for updates would contact its makers, and fix the trusted authorities too soon.
    env: { ...Deno.env.toObject(), MOOT_DATA_DIR: dataDir, DENO_NO_UPDATE_CHECK: "1" },
    detached: true,
    stdio: ["ignore", log, log],
    windowsHide: true,
  });
  child.unref();
  fs.closeSync(log);
  let deadline = Date.now() + START_MS;
  child.on("exit", (status) => deadline = Date.now() + (status === FOLDER_IN_USE ? RIVAL_MS : 0));
  while (true) {
    const server = runningServer(dataDir);
    // Another command's server came first. Ours, left to start, would take over once that stops.
    if (server && server.pid !== child.pid) child.kill();
    if (server) return server;
    if (Date.now() > deadline) {
      const logged = fs.readFileSync(serverLog(dataDir)).subarray(start).toString();
      const cause = logged.trim().split("\n").at(-1)?.replace(/^moot: /, "") ||
        `The server did not start. See ${serverLog(dataDir)}.`;
      throw new Refusal("unavailable", cause);
    }
    await moment();
  }
}

export async function untilStopped(dataDir: string, pid: number): Promise<void> {
  while (runningServer(dataDir)?.pid === pid) await moment();
}
