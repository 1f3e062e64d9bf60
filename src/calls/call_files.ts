// The latest calls on disk: for each, a small summary and its compressed requests and replies.
import { join } from "node:path";
import { CallSummary, Transfer } from "../contract/calls.ts";
import { ifMissing } from "../lib/errors.ts";
import { makeFolder, namesIn, remove, sizeOf } from "../store/files.ts";

export const CALLS_KEPT = { count: 500, bytes: 50_000_000 };

interface Kept {
  summary: CallSummary;
  bytes: number;
}

const through = (data: BlobPart, stream: CompressionStream | DecompressionStream): Response =>
  new Response(new Blob([data]).stream().pipeThrough(stream));

/** Use one method at a time. */
export class CallFiles {
  #kept: Kept[] | undefined;

  constructor(private folder: string, private limits = CALLS_KEPT) {}

  /** Oldest first. */
  async list(): Promise<CallSummary[]> {
    return (await this.#load()).map(({ summary }) => summary);
  }

  async add(summary: CallSummary, transfers: Transfer[]): Promise<void> {
    const kept = await this.#load();
    const packed = await through(JSON.stringify(transfers), new CompressionStream("gzip")).bytes();
    await makeFolder(this.folder);
    // Listed first, so that whatever a failed write leaves is removed with the rest.
    kept.push({ summary, bytes: packed.length });
    await Deno.writeFile(this.#path(summary.id, "gz"), packed, { mode: 0o600 });
    const text = JSON.stringify(summary);
    await Deno.writeTextFile(this.#path(summary.id, "json"), text, { mode: 0o600 });
    let bytes = 0;
    const surplus = kept.toReversed().filter((call, newer) =>
      (bytes += call.bytes) > this.limits.bytes || newer >= this.limits.count
    );
    await this.remove(surplus.map(({ summary }) => summary.id));
  }

  /** Undefined if the file is gone or damaged. */
  transfers(id: string): Promise<Transfer[] | undefined> {
    return Deno.readFile(this.#path(id, "gz"))
      .then((packed) => through(packed, new DecompressionStream("gzip")).json())
      .then((value) => Transfer.array().parse(value))
      .catch(() => undefined);
  }

  async remove(ids: string[]): Promise<void> {
    for (const id of ids) {
      await remove(this.#path(id, "gz"));
      await remove(this.#path(id, "json"));
    }
    this.#kept = this.#kept?.filter(({ summary }) => !ids.includes(summary.id));
  }

  #path(id: string, extension: "json" | "gz"): string {
    return join(this.folder, `${id}.${extension}`);
  }

  /** A call without a readable summary is removed, as no meeting's deletion could find it. */
  async #load(): Promise<Kept[]> {
    if (this.#kept) return this.#kept;
    const names = await namesIn(this.folder).catch(ifMissing) ?? [];
    const kept: Kept[] = [];
    for (const id of new Set(names.map((name) => name.replace(/\.(json|gz)$/, "")))) {
      const summary = await Deno.readTextFile(this.#path(id, "json"))
        .then((text) => CallSummary.parse(JSON.parse(text))).catch(() => undefined);
      if (summary?.id === id) kept.push({ summary, bytes: await sizeOf(this.#path(id, "gz")) });
      else await this.remove([id]);
    }
    return this.#kept = kept.sort((a, b) => a.summary.at - b.summary.at);
  }
}
