import { ifMissing } from "../lib/errors.ts";

/** SQLite takes a shorter file for a new one, overwrites it, and deletes the journal beside it. */
const LEAST_BYTES = 512;

/** Checks an existing file first, as Deno KV panics on some kinds of damage, which ends the server. */
export async function openKv(path: string): Promise<Deno.Kv> {
  const info = await Deno.stat(path).catch(ifMissing);
  if (info && info.size < LEAST_BYTES) throw new Error("it is empty or cut short");
  if (info) assertWhole(path);
  return await Deno.openKv(path);
}

function assertWhole(path: string): void {
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  const database = new DatabaseSync(path, { readOnly: true });
  try {
    const result = database.prepare("PRAGMA quick_check(1)").get();
    if (result?.quick_check !== "ok") throw new Error("some of its pages are corrupt");
  } finally {
    database.close();
  }
}
