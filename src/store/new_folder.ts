// A meeting's folder is filled before the catalog lists it. A note in `starting/` covers that time.
import { join } from "node:path";
import { workFolder } from "../host/folders.ts";
import { ifMissing } from "../lib/errors.ts";
import { makeFolder, namesIn, refuseIfFull, remove } from "./files.ts";
import { newId, type Store } from "./store.ts";

const notesOf = ({ dataDir }: Store): string => join(dataDir, "starting");

/** The code of a review's target is checked out before the meeting starts. */
export async function removeUnconvened(store: Store, id: string): Promise<void> {
  await remove(store.folder(id));
  await remove(join(workFolder(store.dataDir), id));
}

/** Gives a new proceeding its id and folder, and leaves nothing behind if it is refused. */
export async function inNewFolder<T>(
  store: Store,
  convene: (id: string, folder: string) => Promise<T>,
): Promise<T> {
  const id = newId();
  const note = join(notesOf(store), id);
  await makeFolder(note).catch(refuseIfFull);
  try {
    return await convene(id, store.folder(id));
  } catch (error) {
    await removeUnconvened(store, id);
    throw error;
  } finally {
    await remove(note);
  }
}

/** The meetings that are being started, or were when the last server ended. */
export async function startingIds(store: Store): Promise<string[]> {
  return await namesIn(notesOf(store)).catch(ifMissing) ?? [];
}

export const forgetStarting = (store: Store): Promise<void> => remove(notesOf(store));
