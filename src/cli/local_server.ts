// Finds the data folder's server, and starts one in the background if none runs.
import { selfInvocation } from "../host/self.ts";
import { runningServer, type ServerFile, serverLog } from "../host/server_file.ts";
import { Refusal } from "../rules/core/refusal.ts";

const START_MS = 60_000;
/** How long to wait for the winner when several commands start a server at once. */
const RIVAL_MS = 10_000;
const MAX_LOG_BYTES = 1024 * 1024;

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
    env: { ...Deno.env.toObject(), MOOT_DATA_DIR: dataDir },
    detached: true,
    stdio: ["ignore", log, log],
    windowsHide: true,
  });
  child.unref();
  fs.closeSync(log);
  const lastWords = () =>
    fs.readFileSync(serverLog(dataDir)).subarray(start).toString().trim().split("\n").at(-1)!;
  let deadline = Date.now() + START_MS;
  child.on(
    "exit",
    () => deadline = Date.now() + (/Another Moot server/.test(lastWords()) ? RIVAL_MS : 0),
  );
  while (true) {
    const server = runningServer(dataDir);
    // Left to finish starting, the loser would take over as soon as the winner is stopped.
    if (server && server.pid !== child.pid) child.kill();
    if (server) return server;
    if (Date.now() > deadline) {
      const cause = lastWords().replace(/^moot: /, "") ||
        `The server did not start. See ${serverLog(dataDir)}.`;
      throw new Refusal("unavailable", cause);
    }
    await moment();
  }
}

export async function untilStopped(dataDir: string, pid: number): Promise<void> {
  while (runningServer(dataDir)?.pid === pid) await moment();
}
