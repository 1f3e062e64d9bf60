// How the command line finds the data folder's server.
import { Refusal } from "../rules/core/refusal.ts";

export interface ServerFile {
  url: string;
  /** The owner's credential. */
  token: string;
  pid: number;
  version: string;
}

const factsFile = (dataDir: string): string => `${dataDir}/server.json`;
const lockFile = (dataDir: string): string => `${dataDir}/server.lock`;

export const serverLog = (dataDir: string): string => `${dataDir}/server.log`;

/** The lock is held while the server lives, so facts left by a dead one are never believed. */
export function publishServer(dataDir: string, server: ServerFile): Disposable {
  Deno.writeTextFileSync(factsFile(dataDir), JSON.stringify(server), { mode: 0o600 });
  const held = Deno.openSync(lockFile(dataDir), { create: true, write: true, mode: 0o600 });
  held.lockSync(true);
  return {
    [Symbol.dispose]() {
      Deno.removeSync(factsFile(dataDir));
      held.close();
    },
  };
}

/** Another program may have a dead server's port by now, and must not be sent the credential. */
export function runningServer(dataDir: string): ServerFile | null {
  try {
    using lock = Deno.openSync(lockFile(dataDir));
    return lock.tryLockSync(false) ? null : JSON.parse(Deno.readTextFileSync(factsFile(dataDir)));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return null;
    if (!(error instanceof SyntaxError)) throw error;
    throw new Refusal(
      "unavailable",
      `${
        factsFile(dataDir)
      } is damaged. End the "moot serve" process: the next one writes it anew.`,
    );
  }
}
