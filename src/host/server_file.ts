// How the command line finds the data folder's server.
import { join } from "node:path";

export interface ServerFile {
  url: string;
  /** The owner's credential. */
  token: string;
  pid: number;
  version: string;
}

const pathOf = (dataDir: string): string => join(dataDir, "server.json");

export const serverLog = (dataDir: string): string => join(dataDir, "server.log");

/** The file stays locked while the server lives, so a stale one is never believed. */
export function publishServer(dataDir: string, server: ServerFile): Disposable {
  const draft = `${pathOf(dataDir)}.new`;
  Deno.writeTextFileSync(draft, JSON.stringify(server), { mode: 0o600 });
  const held = Deno.openSync(draft);
  held.lockSync(false);
  Deno.renameSync(draft, pathOf(dataDir));
  return {
    [Symbol.dispose]() {
      Deno.removeSync(pathOf(dataDir));
      held.close();
    },
  };
}

/** Another program may have a dead server's port by now, and must not be sent the credential. */
export function runningServer(dataDir: string): ServerFile | null {
  try {
    using file = Deno.openSync(pathOf(dataDir));
    return file.tryLockSync(true) ? null : JSON.parse(Deno.readTextFileSync(pathOf(dataDir)));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return null;
    throw error;
  }
}
