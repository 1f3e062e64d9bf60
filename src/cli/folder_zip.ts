// A folder goes to the server as a zip, which the reader takes as one document.
import { type Zippable, zipSync } from "fflate";
import { LEFT_OUT_MARK } from "../contract/document_limits.ts";
import { messageOf } from "../lib/errors.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { listFolder } from "./folder_files.ts";

/** A file that is left out goes as its name alone, with the reason in its comment. */
export async function zipFolder(folder: string): Promise<Uint8Array> {
  const entries: Zippable = {};
  const unreadable = (error: unknown): never => {
    throw error instanceof Refusal
      ? error
      : new Refusal("invalid", `${folder}: ${messageOf(error)}`);
  };
  for (const { name, path, reasonToSkip } of await listFolder(folder).catch(unreadable)) {
    entries[name] = reasonToSkip
      ? [new Uint8Array(), { comment: LEFT_OUT_MARK + reasonToSkip }]
      : await Deno.readFile(path).catch(unreadable);
  }
  return zipSync(entries, { level: 0 });
}
