import { join } from "node:path";
import type * as z from "zod";
import { ifMissing, messageOf } from "../lib/errors.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { makeFolder, replaceFile } from "./files.ts";
import { Log } from "./log.ts";
import { SettingsFile } from "./settings_file.ts";
import { tendSpare } from "./space.ts";
import { SettingsTable } from "./table.ts";
import { Vault } from "./vault.ts";
import { DismissalFile } from "./dismissals.ts";

export type { Log, SettingsTable as Table };

const FORMAT = 1;

export const newId = (): string => crypto.getRandomValues(new Uint8Array(6)).toHex();

/** The operating system drops the lock when the process dies, however it dies. */
async function lock(dataDir: string): Promise<Deno.FsFile> {
  await makeFolder(dataDir);
  if (Deno.build.os !== "windows") await Deno.chmod(dataDir, 0o700);
  const file = await Deno.open(join(dataDir, "lock"), { create: true, write: true, mode: 0o600 });
  if (await file.tryLock(true)) return file;
  file.close();
  throw new Refusal(
    "conflict",
    `Another Moot server is using ${dataDir}. Stop it with "moot server stop", or set MOOT_DATA_DIR.`,
    { inUse: true },
  );
}

async function checkFormat(dataDir: string): Promise<void> {
  const path = join(dataDir, "format");
  const found = await Deno.readTextFile(path).catch(ifMissing);
  if (!found) return await replaceFile(path, `${FORMAT}\n`);
  if (!/^\d+$/.test(found.trim())) {
    throw new Refusal(
      "unavailable",
      `${path} is damaged. Delete it, unless a newer Moot has used this folder.`,
    );
  }
  if (Number(found) > FORMAT) {
    throw new Refusal(
      "conflict",
      `${dataDir} was written by a newer Moot (format ${
        Number(found)
      }; this one reads ${FORMAT}). ` +
        "Update Moot.",
    );
  }
}

export function cannotOpen(dataDir: string, error: unknown): never {
  if (error instanceof Refusal) throw error;
  throw new Refusal(
    "unavailable",
    `Cannot open the data folder ${dataDir}: ${messageOf(error)}. Mend it, or set MOOT_DATA_DIR.`,
  );
}

/** The data folder, with its settings, keys and logs. One process has it open at a time. */
export class Store {
  readonly meetingsFolder: string;
  readonly dismissals: DismissalFile;

  private constructor(
    readonly dataDir: string,
    readonly vault: Vault,
    private settings: SettingsFile,
    private lock: Deno.FsFile,
  ) {
    this.meetingsFolder = join(dataDir, "meetings");
    this.dismissals = new DismissalFile(dataDir);
  }

  static async open(dataDir: string): Promise<Store> {
    let held: Deno.FsFile | undefined;
    try {
      held = await lock(dataDir);
      await checkFormat(dataDir);
      await tendSpare(dataDir);
      const vault = await Vault.load(join(dataDir, "vault.key"));
      const settings = await SettingsFile.open(join(dataDir, "settings.kv"));
      return new Store(dataDir, vault, settings, held);
    } catch (error) {
      held?.close();
      cannotOpen(dataDir, error);
    }
  }

  table<T>(name: string, schema: z.ZodType<T>): SettingsTable<T> {
    return new SettingsTable(this.settings, name, schema);
  }

  /** Holds all of a meeting's text, so that removing it removes the meeting. */
  folder(id: string): string {
    return join(this.meetingsFolder, id);
  }

  openLog<Event = unknown>(id: string, { create = false } = {}): Promise<Log<Event>> {
    return Log.open(this.folder(id), create);
  }

  close(): void {
    this.settings.kv.close();
    this.lock.close();
  }
}
