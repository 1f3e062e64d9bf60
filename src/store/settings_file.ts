// settings.kv. A damaged one is never replaced, as the owner may be able to mend or restore it.
import { messageOf } from "../lib/errors.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { isDiskFull, refuseIfFull } from "./files.ts";
import { openKv } from "./open_kv.ts";

export class SettingsFile {
  private constructor(readonly kv: Deno.Kv, private path: string) {}

  static async open(path: string): Promise<SettingsFile> {
    return new SettingsFile(await openKv(path).catch((error) => refuse(path, error)), path);
  }

  /** Damage within a value shows only when that is used. */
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
