// What lets an API member reach the parts of a document that its prompt leaves out.
import * as z from "zod";
import { normalize } from "../lib/unicode.ts";
import type { Tool } from "../members/member.ts";
import { cutIntoPassages, type DocumentPassage, marked, pickPassages } from "./passages.ts";
import { bestFirst, scorePassages } from "./relevance.ts";

const SEARCH_PASSAGES = 6;
const READ_CHARACTERS = 8000;

export interface KeptDocument {
  name: string;
  path: string;
}

/** Forgives letter case and a missing extension, where only one document can be meant. */
export function findDocument(kept: KeptDocument[], name: string): KeptDocument | undefined {
  const plain = (text: string): string => normalize(text, "NFC").trim().toLowerCase();
  const sameStem = kept.filter((one) => plain(one.name).replace(/\.[^.]*$/, "") === plain(name));
  return kept.find((one) => plain(one.name) === plain(name)) ??
    (sameStem.length === 1 ? sameStem[0] : undefined);
}

function named(kept: KeptDocument[], name: string): KeptDocument {
  const found = findDocument(kept, name);
  if (found) return found;
  throw new Error(`No such document. There are: ${kept.map((one) => one.name).join(", ")}`);
}

const Search = z.object({
  query: z.string().min(1).describe("Words that the passage would contain"),
  document: z.string().nullish().describe("One document's name; otherwise all are searched"),
});

async function search(kept: KeptDocument[], query: string, signal: AbortSignal): Promise<string> {
  const hits = [];
  for (const document of kept) {
    signal.throwIfAborted();
    const scored = (await scorePassages(document.path, query)).filter(({ score }) => score > 0);
    const best = scored.sort(bestFirst).slice(0, SEARCH_PASSAGES);
    // Scores compare only within a document, so each one's best hit comes before any second best.
    hits.push(...best.map((hit, rank) => ({ ...hit, rank, document })));
  }
  hits.sort((a, b) => a.rank - b.rank || bestFirst(a, b));
  const sections: string[] = [];
  const shown = Map.groupBy(hits.slice(0, SEARCH_PASSAGES), (hit) => hit.document);
  for (const [{ name, path }, found] of shown) {
    const passages = await pickPassages(path, new Set(found.map(({ number }) => number)));
    sections.push(`Document: ${name}\n${marked(passages)}`);
  }
  return sections.join("\n\n") || "No passage contains any of those words.";
}

const Place = z.number().int().min(1).nullish();
const Read = z.object({ document: z.string(), passage: Place, page: Place, line: Place });

async function read(path: string, from: z.infer<typeof Read>): Promise<string> {
  const reached = ({ number, page, lastLine }: DocumentPassage): boolean =>
    number >= (from.passage ?? 0) && (page ?? 0) >= (from.page ?? 0) &&
    lastLine >= (from.line ?? 0);
  const run: DocumentPassage[] = [];
  let characters = 0;
  for await (const passage of cutIntoPassages(path)) {
    if (!run.length && !reached(passage)) continue;
    if (characters >= READ_CHARACTERS) {
      return `${marked(run)}\n\n[The document goes on at passage ${passage.number}.]`;
    }
    run.push(passage);
    characters += passage.text.length;
  }
  if (!run.length) throw new Error("The document has no such passage, page or line.");
  return `${marked(run)}\n\n[The document ends here.]`;
}

export function documentTools(kept: KeptDocument[]): Tool[] {
  const searchTool: Tool<z.infer<typeof Search>> = {
    name: "search_documents",
    description: "Finds the best-matching passages anywhere in the attached documents.",
    input: Search,
    detail: ({ query }) => query,
    run: async ({ query, document }, signal) =>
      await search(document ? [named(kept, document)] : kept, query, signal),
  };
  const readTool: Tool<z.infer<typeof Read>> = {
    name: "read_document",
    description: "Reads on in an attached document from a passage, a page or a line. Give one.",
    input: Read,
    detail: ({ document }) => document,
    run: async (input) => await read(named(kept, input.document).path, input),
  };
  return [searchTool, readTool];
}
