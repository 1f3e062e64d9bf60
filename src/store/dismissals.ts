import { join } from "node:path";
import * as z from "zod";
import { SavedDismissal } from "../contract/dismissals.ts";
import { ifMissing } from "../lib/errors.ts";
import { Queue } from "../lib/queue.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { replaceFile } from "./files.ts";

/** The owner's dismissals. They quote code, so they are in a file: KV keeps what is deleted. */
export class DismissalFile {
  #path: string;
  #writes = new Queue();

  constructor(dataDir: string) {
    this.#path = join(dataDir, "dismissals.json");
  }

  /** The newest first. */
  async list(): Promise<SavedDismissal[]> {
    const text = await Deno.readTextFile(this.#path).catch(ifMissing);
    try {
      return z.array(SavedDismissal).parse(JSON.parse(text ?? "[]"));
    } catch {
      throw new Refusal("conflict", `${this.#path} is damaged. Mend it, or remove it.`);
    }
  }

  change(edit: (all: SavedDismissal[]) => SavedDismissal[]): Promise<void> {
    return this.#writes.run(async () =>
      await replaceFile(this.#path, JSON.stringify(edit(await this.list()), null, 2))
    );
  }
}
