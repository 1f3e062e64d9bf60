import { join } from "node:path";
import type { HistoryPage, Hit, Listed, Summary } from "../../contract/history_responses.ts";
import { giveWay } from "../../lib/queue.ts";
import { isLive } from "../../rules/core/log.ts";
import type { Catalog } from "../catalog.ts";
import type { Place } from "./filters.ts";
import { Indexer, type PassageSource } from "./indexer.ts";
import { filterRows, type Shard } from "./shard.ts";
import { cutSegments, type Segment, segmentOf, storedSegment } from "./segments.ts";
import { hitAt, type Piece, termsOf, tidy } from "./text.ts";

/** How long one search spends reading meetings that the index lacks. */
const UNINDEXED_BUDGET_MS = 2000;
/** How long a search may hold the thread. */
const SLICE_MS = 5;

interface Paging {
  offset: number;
  limit: number;
  /** Ends a search whose results are no longer wanted. */
  signal?: AbortSignal;
}

const labelSegments = new WeakMap<Summary, Segment>();

const UNLABELLED = segmentOf([]);

function labelsOf(summary: Summary): Segment {
  if (!summary.name && !summary.project && !summary.tags.length) return UNLABELLED;
  return labelSegments.getOrInsertComputed(summary, () => {
    const pieces: Piece[] = [
      { field: "name", text: summary.name ?? "" },
      { field: "project", text: summary.project ?? "" },
      ...summary.tags.map((text) => ({ field: "tags" as const, text })),
    ];
    return segmentOf(pieces.map((piece) => ({ ...piece, text: tidy(piece.text) })));
  });
}

class Term {
  #rows: number[];
  #probes = new Map<Shard, (slot: number) => boolean>();

  constructor(readonly text: string) {
    this.#rows = filterRows(text);
  }

  mayBeAt({ shard, slot }: Place): boolean {
    return this.#probes.getOrInsertComputed(shard, () => shard.probe(this.#rows))(slot);
  }
}

const holds = (segment: Segment, { text }: Term): boolean => segment.folded().includes(text);

const hitIn = (segment: Segment, { text }: Term): Hit =>
  hitAt(segment.pieces(), segment.folded().indexOf(text), text.length);

/**
 * Substring search. The filters only rule segments out: every hit is found in the text itself, and a
 * meeting that the index lacks is read from its log.
 */
export class Search {
  readonly indexer: Indexer;

  constructor(dataDir: string, private catalog: Catalog) {
    this.indexer = new Indexer(join(dataDir, "search"), catalog);
  }

  /** From now on every meeting that stops is indexed, and whatever is missing is rebuilt. */
  start(source: PassageSource): void {
    this.indexer.start(source);
  }

  /** For when a meeting's documents are removed: the index's copy is gone when this resolves. */
  refresh(id: string): Promise<void> {
    return this.indexer.refresh(id);
  }

  /** A page of those `among` that have every word and phrase, in their order. */
  async find(
    among: Summary[],
    search: string,
    { offset, limit, signal }: Paging,
  ): Promise<HistoryPage> {
    const terms = termsOf(search).map((text) => new Term(text));
    const end = offset + limit;
    if (!terms.length) {
      const meetings = among.slice(offset, end).map((summary) => ({ ...summary, hits: [] }));
      return { meetings, more: among.length > end, unsearched: 0 };
    }
    await this.indexer.loaded;
    // A longer term is usually rarer, and spares looking the others up.
    const rarestFirst = terms.toSorted((a, b) => b.text.length - a.text.length);
    const found: Listed[] = [];
    let unsearched = 0;
    let budget = UNINDEXED_BUDGET_MS;
    let sliceStart = performance.now();
    for (const summary of among) {
      let hits = this.#fromIndex(summary, terms, rarestFirst);
      if (hits === "unindexed" && budget <= 0 && !isLive(summary.status)) unsearched++;
      else if (hits === "unindexed") {
        const started = performance.now();
        hits = await this.#fromLog(summary, terms, signal);
        budget -= performance.now() - started;
      }
      if (Array.isArray(hits) && found.push({ ...summary, hits }) > end) break;
      if (performance.now() - sliceStart > SLICE_MS) {
        await giveWay();
        if (signal?.aborted) break;
        sliceStart = performance.now();
      }
    }
    return { meetings: found.slice(offset, end), more: found.length > end, unsearched };
  }

  #fromIndex(
    summary: Summary,
    terms: Term[],
    rarestFirst: Term[],
  ): Hit[] | undefined | "unindexed" {
    const places = this.indexer.places(summary.id);
    if (!places) {
      this.indexer.request(summary.id);
      return "unindexed";
    }
    const labels = labelsOf(summary);
    try {
      const mayHave = (term: Term) =>
        places.some((place) => term.mayBeAt(place)) || holds(labels, term);
      if (!rarestFirst.every(mayHave)) return undefined;
      const folder = this.catalog.folder(summary.id);
      const segments = places.map((place) => storedSegment(folder, place.segment, place.length));
      const firsts: Segment[] = [];
      for (const term of terms) {
        const possible = segments.filter((_, number) => term.mayBeAt(places[number]));
        const first = [labels, ...possible].find((segment) => holds(segment, term));
        if (!first) return undefined;
        firsts.push(first);
      }
      return terms.map((term, at) => hitIn(firsts[at], term));
    } catch {
      // Erasing from a damaged shard discards all of it, so this mends either kind of damage.
      this.refresh(summary.id).catch(() => {});
      return "unindexed";
    }
  }

  async #fromLog(
    summary: Summary,
    terms: Term[],
    signal?: AbortSignal,
  ): Promise<Hit[] | undefined> {
    const hits = new Map<Term, Hit>();
    const read = (segment: Segment) =>
      terms.filter((term) => !hits.has(term) && holds(segment, term))
        .forEach((term) => hits.set(term, hitIn(segment, term)));
    read(labelsOf(summary));
    for await (const pieces of cutSegments(await this.indexer.passages(summary))) {
      read(segmentOf(pieces));
      if (hits.size === terms.length) return terms.flatMap((term) => hits.get(term) ?? []);
      if (signal?.aborted) break;
    }
  }
}
