import { join } from "node:path";
import { messageOf } from "../lib/errors.ts";
import type { Logged } from "../rules/core/log.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { chainHash, firstBreak } from "./chain.ts";
import { CHUNKS_PER_COMMIT, fromChunks, listChunks, toChunks } from "./chunks.ts";
import { isDiskFull, makeFolder, refuseIfFull, syncFolder } from "./files.ts";
import { openKv } from "./open_kv.ts";

/** Where the log ends. Chunks past it belong to an append that never finished. */
interface Head {
  chunks: number;
  seq: number;
  hash: string;
}

const HEAD = ["head"];
const chunkKey = (index: number): Deno.KvKey => ["chunk", index];

function damaged(path: string, cause: unknown): Refusal {
  return new Refusal(
    "unavailable",
    `The meeting's record, ${path}, is damaged (${messageOf(cause)}). ` +
      "Restore its folder from a backup, or delete the meeting.",
  );
}

/** One meeting's events, as lines of JSON in a KV file of its own. Append one batch at a time. */
export class Log<Event = unknown> {
  private constructor(private path: string, private kv: Deno.Kv, private head: Head) {}

  static async open<Event>(folder: string, create: boolean): Promise<Log<Event>> {
    const path = join(folder, "log.kv");
    let kv: Deno.Kv | undefined;
    try {
      if (create) await makeFolder(folder);
      else if (!await Deno.stat(path).catch(() => false)) throw new Error("its log is missing");
      kv = await openKv(path);
      const head = (await kv.get<Head>(HEAD)).value;
      if (create) await syncFolder(join(folder, ".."));
      else if (!head) throw new Error("its log is empty");
      return new Log(path, kv, head ?? { chunks: 0, seq: 0, hash: "" });
    } catch (error) {
      kv?.close();
      if (create || isDiskFull(error)) refuseIfFull(error);
      throw damaged(path, error);
    }
  }

  async read(): Promise<Logged<Event>[]> {
    const { chunks, hash } = this.head;
    try {
      const text = fromChunks(
        await listChunks(this.kv, { start: chunkKey(0), end: chunkKey(chunks) }),
      );
      const log: Logged<Event>[] = text.split("\n").slice(0, -1).map((line) => JSON.parse(line));
      const broken = firstBreak(log);
      if (broken) throw new Error(`event ${broken} does not match its hash`);
      if ((log.at(-1)?.hash ?? "") !== hash) throw new Error("its last events are missing");
      return log;
    } catch (error) {
      throw damaged(this.path, error instanceof SyntaxError ? "an event is unreadable" : error);
    }
  }

  /** Numbers and hashes events to follow the last one, and stores nothing. */
  chain(events: Event[], at: number): Logged<Event>[] {
    let { seq, hash } = this.head;
    return events.map((event) => {
      hash = chainHash(hash, ++seq, at, event);
      return { seq, at, hash, event };
    });
  }

  /** Stores all that `chain` just gave, or none of it. It is on the disk when this resolves. */
  async append(logged: Logged<Event>[]): Promise<void> {
    let { chunks } = this.head;
    const { seq, hash } = logged.at(-1) ?? this.head;
    const waiting = toChunks(logged.map((entry) => JSON.stringify(entry) + "\n").join(""));
    while (waiting.length) {
      const commit = this.kv.atomic();
      for (const chunk of waiting.splice(0, CHUNKS_PER_COMMIT)) {
        commit.set(chunkKey(chunks++), chunk);
      }
      if (!waiting.length) commit.set(HEAD, { chunks, seq, hash });
      await commit.commit().catch(refuseIfFull);
    }
    this.head = { chunks, seq, hash };
  }

  close(): void {
    this.kv.close();
  }
}
