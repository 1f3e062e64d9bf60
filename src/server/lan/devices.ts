import { join } from "node:path";
import * as z from "zod";
import { ifMissing } from "../../lib/errors.ts";
import { Queue } from "../../lib/queue.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { replaceFile } from "../../store/files.ts";
import { hashOf, newSecret } from "../secrets.ts";

const SAVE_VISITS_EVERY_MS = 10 * 60_000;

export const Device = z.object({
  id: z.string(),
  name: z.string(),
  pairedAt: z.number(),
  seenAt: z.number(),
  address: z.string().describe("Where it was last seen."),
});
export type Device = z.infer<typeof Device>;

/** By the hash of each one's credential. */
const Saved = z.record(z.string(), Device);

export const signedOut = (): Refusal =>
  new Refusal(
    "unauthorized",
    "This device is not paired, or has been signed out. Pair it with the code that `moot pair` shows on the server's machine.",
  );

/** The paired devices. A loss of access takes effect before it is saved. */
export class Devices {
  #lines = new Map<string, AbortController>();
  #writes = new Queue();
  #savedAt = 0;

  private constructor(private path: string, private byHash: Map<string, Device>) {}

  static async load(dataDir: string): Promise<Devices> {
    const path = join(dataDir, "devices.json");
    const text = await Deno.readTextFile(path).catch(ifMissing) ?? "{}";
    try {
      return new Devices(path, new Map(Object.entries(Saved.parse(JSON.parse(text)))));
    } catch {
      await Deno.rename(path, `${path}.damaged`);
      console.error(`${path} is damaged, and was set aside. Pair every device again.`);
      return new Devices(path, new Map());
    }
  }

  list(): Device[] {
    return [...this.byHash.values()];
  }

  async add(name: string, address: string): Promise<{ id: string; token: string }> {
    const token = newSecret();
    const now = Date.now();
    const id = crypto.randomUUID().slice(0, 8);
    this.byHash.set(hashOf(token), { id, name, pairedAt: now, seenAt: now, address });
    await this.#save();
    return { id, token };
  }

  identify(secret: string, address: string): { id: string; cutOff: AbortSignal } | undefined {
    const device = this.byHash.get(hashOf(secret));
    if (!device) return;
    Object.assign(device, { seenAt: Date.now(), address });
    if (device.seenAt - this.#savedAt > SAVE_VISITS_EVERY_MS) this.#save().catch(console.error);
    const { id } = device;
    const line = this.#lines.get(id) ?? new AbortController();
    this.#lines.set(id, line);
    return { id, cutOff: line.signal };
  }

  /** By its id, the start of it, or its name. */
  find(wanted: string): Device {
    const key = wanted.toLowerCase();
    const found = this.list().filter(({ id, name }) =>
      id.startsWith(key) || name.toLowerCase() === key
    );
    if (found.length === 1) return found[0];
    throw found.length
      ? new Refusal(
        "conflict",
        `"${wanted}" fits several devices. Give an id from \`moot devices\`.`,
      )
      : new Refusal("not-found", `There is no device "${wanted}". See \`moot devices\`.`);
  }

  async remove(devices: Device[]): Promise<void> {
    for (const [hash, device] of this.byHash) {
      if (devices.includes(device)) this.byHash.delete(hash);
    }
    this.cutOff(devices, signedOut());
    await this.#save();
  }

  /** Ends the requests and streams that they have open. */
  cutOff(devices: Device[], reason: Refusal): void {
    for (const { id } of devices) {
      this.#lines.get(id)?.abort(reason);
      this.#lines.delete(id);
    }
  }

  #save(): Promise<void> {
    this.#savedAt = Date.now();
    return this.#writes.run(() =>
      replaceFile(this.path, JSON.stringify(Object.fromEntries(this.byHash)))
    );
  }
}
