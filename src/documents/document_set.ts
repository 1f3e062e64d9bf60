// A meeting's documents as its members get them.
import { readFile, stat } from "node:fs/promises";
import { ifMissing } from "../lib/errors.ts";
import type { Tool } from "../members/member.ts";
import type { DocumentBudget, Excerpt } from "../prompts/materials.ts";
import { measureText, MOST_CHARACTERS_PER_TOKEN } from "../prompts/measure.ts";
import type { DocumentFacts, ShownDocument } from "../rules/core/document.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Lookup } from "../rules/core/workspace.ts";
import { textPath } from "./attachments.ts";
import { lookUpIn, NOT_FOUND } from "./look_up.ts";
import { marked, pickPassages } from "./passages.ts";
import { bestFirst, scorePassages } from "./relevance.ts";
import { documentTools, findDocument, type KeptDocument } from "./tools.ts";

const REMOVED = "Its text was removed by the owner.";
/** A fact often runs on into the next passage, which need not repeat the query's words. */
const NEIGHBOUR_SHARE = 0.4;

export interface DocumentQuote {
  document: string;
  line: number | null;
  quote: string;
}

export interface DocumentSet {
  /** Every attachment, unreadable ones too, in the order given. */
  shown: ShownDocument[];
  /** The readable ones. Neither these texts nor the tools' results are escaped. */
  excerpts: Excerpt[];
  tools: Tool[];
  /** Reads each document once, however many quotes name it. */
  lookUp(quotes: DocumentQuote[]): Promise<Lookup[]>;
}

/** What decides which passages of a long document are shown. */
export interface PassageChoice {
  query: string;
  /** By a document's id, the message that it came with, which adds to the query. */
  messages?: Map<string, string>;
  budget: DocumentBudget;
}

type Readable = KeptDocument & DocumentFacts;
type Selection = Excerpt & { characters: number };

export async function openDocumentSet(
  meetingFolder: string,
  facts: DocumentFacts[],
  choice: PassageChoice,
): Promise<DocumentSet> {
  const kept: Readable[] = [];
  for (const document of facts.filter(({ problem }) => !problem)) {
    const path = textPath(meetingFolder, document.id);
    if (await stat(path).catch(ifMissing)) kept.push({ ...document, path });
  }
  const selections = await share(kept, choice);
  const excerpts = kept.flatMap(({ id }) => selections.get(id) ?? [])
    .map(({ name, text, whole }) => ({ name, text, whole }));
  return {
    shown: facts.map((document) => ({
      ...document,
      problem: document.problem ?? (selections.has(document.id) ? null : REMOVED),
      shownCharacters: selections.get(document.id)?.characters ?? 0,
    })),
    excerpts,
    tools: excerpts.every(({ whole }) => whole) ? [] : documentTools(kept),
    async lookUp(quotes) {
      const results = new Map<DocumentQuote, Lookup>();
      const byDocument = Map.groupBy(quotes, ({ document }) => findDocument(kept, document));
      for (const [document, its] of byDocument) {
        const found = document && await lookUpIn(document, its).catch(ifMissing);
        found?.forEach((lookup, index) => results.set(its[index], lookup));
      }
      return quotes.map((quote) => results.get(quote) ?? NOT_FOUND);
    },
  };
}

/** Each document has an equal share of the budget, and passes on what it does not need. */
async function share(
  kept: Readable[],
  { query, messages, budget: { tokens: budgetTokens, count } }: PassageChoice,
): Promise<Map<string, Selection>> {
  const sized = [];
  for (const document of kept) {
    const mayFit = document.characters <= MOST_CHARACTERS_PER_TOKEN * budgetTokens;
    const text = mayFit ? await readFile(document.path, "utf8") : "";
    // A file has at least a byte for each character.
    assertUncut(document, mayFit ? text.length : (await stat(document.path)).size);
    sized.push({ document, text, tokens: mayFit ? count(measureText(text)) : document.characters });
  }
  sized.sort((a, b) => a.tokens - b.tokens);
  const selections = new Map<string, Selection>();
  let left = budgetTokens;
  for (const { document, text, tokens } of sized) {
    const allowed = left / (sized.length - selections.size);
    const wanted = `${messages?.get(document.id) ?? ""}\n${query}`;
    const selection = tokens <= allowed
      ? { name: document.name, text, whole: true, characters: document.characters }
      : await mostRelevant(document, wanted, { tokens: allowed, count });
    selections.set(document.id, selection);
    left -= selection.whole ? tokens : count(measureText(selection.text));
  }
  return selections;
}

/** What is left of a damaged file must not be recorded as the whole document. */
function assertUncut({ name, path, characters }: Readable, length: number): void {
  if (length >= characters) return;
  throw new Refusal(
    "unavailable",
    `${path}, the kept text of ${name}, is cut short. Restore it from a backup, or delete it to go on without that document.`,
  );
}

async function mostRelevant(
  { name, path }: Readable,
  query: string,
  { tokens, count }: DocumentBudget,
): Promise<Selection> {
  const scored = await scorePassages(path, query);
  const near = (at: number): number =>
    Math.max(scored[at - 1]?.score ?? 0, scored[at + 1]?.score ?? 0);
  const ranked = scored
    .map((one, at) => ({ ...one, score: one.score + NEIGHBOUR_SHARE * near(at) }))
    .sort(bestFirst);
  // The opening says what the document is, or names a table's columns.
  ranked.splice(3, 0, scored[0]);
  const chosen = new Set<number>();
  for (const passage of ranked) {
    const cost = count(passage.size);
    if (cost > tokens || chosen.has(passage.number)) continue;
    chosen.add(passage.number);
    tokens -= cost;
  }
  const passages = await pickPassages(path, chosen);
  const characters = passages.reduce((sum, { text }) => sum + text.length, 0);
  return { name, text: marked(passages), whole: false, characters };
}
