// settings.kv. A damaged one is never replaced, as the owner may be able to mend or restore it.
import { ifMissing } from "../host/missing.ts";
import { messageOf, Refusal } from "../rules/refusal.ts";
import { isDiskFull, refuseIfFull } from "./files.ts";

export class SettingsFile {
  private constructor(readonly kv: Deno.Kv, private path: string) {}

  static async open(path: string): Promise<SettingsFile> {
    // SQLite would take an empty file for a new one, and delete the journal beside it.
    if ((await Deno.stat(path).catch(ifMissing))?.size === 0) refuse(path, "it is empty");
    return new SettingsFile(await Deno.openKv(path).catch((error) => refuse(path, error)), path);
  }

  /** Damage past the file's first pages shows only when they are used. */
  use<T>(action: (kv: Deno.Kv) => Promise<T>): Promise<T> {
    return action(this.kv).catch((error) => refuse(this.path, error));
  }
}

function refuse(path: string, cause: unknown): never {
  if (isDiskFull(cause)) refuseIfFull(cause);
  // A parser's message may quote what is saved.
  const reason = cause instanceof SyntaxError || (cause as Error).name === "ZodError"
    ? "a saved value is unreadable"
    : messageOf(cause);
  throw new Refusal(
    "unavailable",
    `${path} is damaged or unreadable (${reason}). With the server stopped, restore it from a ` +
      "backup, or move settings.kv* elsewhere and add your connections again. Meetings are not in it.",
  );
}
