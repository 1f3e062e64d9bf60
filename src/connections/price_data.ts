// Newer prices than those that shipped: fetched when the owner asks, and kept in the data folder.
import { join } from "node:path";
import * as z from "zod";
import type { PriceUpdate } from "../contract/prices.ts";
import { VERSION } from "../host/version.ts";
import { ifMissing, messageOf } from "../lib/errors.ts";
import { Queue } from "../lib/queue.ts";
import { replaceFile } from "../store/files.ts";

const DEADLINE_MS = 10_000;
const LONGEST_DATA = 20_000_000;

/** Another release ships data of its own, which may be newer. */
const SavedPrices = z.object({
  version: z.literal(VERSION),
  fetchedAt: z.number(),
  providers: z.unknown(),
});

/** The library is heavy, so it is loaded on first use. */
const loadPrices = () => import("../members/prices.ts");

export class PriceData {
  #file: string;
  #fetchedAt: number | null = null;
  #restored: Promise<void> | undefined;
  #updates = new Queue();

  constructor(dataDir: string) {
    this.#file = join(dataDir, "prices.json");
  }

  /** The price table, with the last update in force. */
  async table(): ReturnType<typeof loadPrices> {
    await (this.#restored ??= this.#restore().catch((error) => {
      console.error(`The saved prices were passed over: ${messageOf(error).split("\n")[0]}`);
    }));
    return await loadPrices();
  }

  /** Reports a failure, which leaves the prices as they were. */
  update(): Promise<PriceUpdate> {
    return this.#updates.run(async () => {
      const { usePriceData, priceDataUrl } = await this.table();
      try {
        const providers = await download(Deno.env.get("MOOT_PRICES_URL") || priceDataUrl());
        await usePriceData(providers);
        const fetchedAt = this.#fetchedAt = Date.now();
        await replaceFile(this.#file, JSON.stringify({ version: VERSION, fetchedAt, providers }));
        return { fetchedAt, problem: null };
      } catch (error) {
        return { fetchedAt: this.#fetchedAt, problem: messageOf(error) };
      }
    });
  }

  async #restore(): Promise<void> {
    const text = await Deno.readTextFile(this.#file).catch(ifMissing);
    const saved = text && SavedPrices.safeParse(JSON.parse(text)).data;
    if (!saved) return;
    await (await loadPrices()).usePriceData(saved.providers);
    this.#fetchedAt = saved.fetchedAt;
  }
}

async function download(address: string): Promise<unknown> {
  if (address === "off") throw new Error("MOOT_PRICES_URL is off.");
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error("MOOT_PRICES_URL must be off, or start with http:// or https://.");
  }
  const { textUpTo } = await import("../members/api/http.ts");
  const { clientFor } = await import("../host/proxy.ts");
  const request = { signal: AbortSignal.timeout(DEADLINE_MS), client: await clientFor(url) };
  const response = await fetch(url, request).catch(() => {
    throw new Error(`${url.host} could not be reached.`);
  });
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`${url.host} answered ${response.status}.`);
  }
  return await textUpTo(response, LONGEST_DATA).then(JSON.parse).catch(() => {
    throw new Error(`${url.host} did not send a whole price list.`);
  });
}
