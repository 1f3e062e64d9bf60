import { remove } from "../store/files.ts";
import { newId } from "../store/store.ts";
import type { App } from "./app.ts";

/** Gives a new sitting its id and folder, and leaves nothing behind if it is refused. */
export async function inNewFolder<T>(
  { store }: App,
  convene: (id: string, folder: string) => Promise<T>,
): Promise<T> {
  const id = newId();
  try {
    return await convene(id, store.folder(id));
  } catch (error) {
    await remove(store.folder(id));
    throw error;
  }
}
