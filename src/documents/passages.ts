// Long texts stay on the disk and are read a piece at a time, which keeps the server responsive.

const PASSAGE_CHARACTERS = 1200;
const PAGE_MARK = /^\[Page (\d+)\]\n/;
/** Where the readers begin a page, or a file within a zip. */
const NEXT_PART = /\n\[(?:Page \d+|File: .*)\]\n/;

export interface DocumentPassage {
  /** From 1. A document is its passages joined with nothing between them. */
  number: number;
  text: string;
  firstLine: number;
  lastLine: number;
  page: number | null;
  /** The zip entry that it comes from. */
  file: string | null;
}

export async function* cutIntoPassages(path: string): AsyncGenerator<DocumentPassage> {
  const source = (await Deno.open(path)).readable.pipeThrough(new TextDecoderStream());
  let rest = "";
  let number = 0;
  let line = 1;
  let page: number | null = null;
  let file: string | null = null;
  const take = (): DocumentPassage => {
    const text = rest.slice(0, passageLength(rest));
    rest = rest.slice(text.length);
    const entry = text.match(/^\[File: (.*)\]\n/);
    if (entry) {
      file = entry[1];
      page = null;
    }
    page = Number(text.match(PAGE_MARK)?.[1]) || page;
    const firstLine = line;
    line += text.split("\n").length - 1;
    const lastLine = text.endsWith("\n") ? line - 1 : line;
    return { number: ++number, text, firstLine, lastLine, page, file };
  };
  for await (const chunk of source) {
    rest += chunk;
    // Looking well ahead makes the cuts independent of where chunks happen to end.
    while (rest.length > 2 * PASSAGE_CHARACTERS) yield take();
  }
  while (rest) yield take();
}

/** Cuts before a new page; else after a line, a sentence or a word, whichever keeps enough. */
function passageLength(text: string): number {
  const part = text.slice(0, 2 * PASSAGE_CHARACTERS).search(NEXT_PART);
  if (part >= 0 && part < PASSAGE_CHARACTERS) return part + 1;
  if (text.length <= PASSAGE_CHARACTERS) return text.length;
  const head = text.slice(0, PASSAGE_CHARACTERS);
  for (const boundary of ["\n", ". ", "。", " "]) {
    const at = head.lastIndexOf(boundary);
    if (at > PASSAGE_CHARACTERS / 3) return at + boundary.length;
  }
  return /[\ud800-\udbff]$/.test(head) ? head.length - 1 : head.length;
}

function placeOf(run: DocumentPassage[]): string {
  const first = run[0];
  const last = run[run.length - 1];
  const range = (noun: string, from: number, to: number): string =>
    from === to ? `${noun} ${from}` : `${noun}s ${from}–${to}`;
  return [
    range("Passage", first.number, last.number),
    first.file && `from ${first.file}`,
    first.page && `page ${first.page}`,
    range("line", first.firstLine, last.lastLine),
  ].filter(Boolean).join(", ");
}

/** Passages in document order, with each unbroken run under a mark that says where it stands. */
export function marked(passages: DocumentPassage[]): string {
  const runs: DocumentPassage[][] = [];
  for (const passage of passages) {
    const run = runs.at(-1);
    if (run?.at(-1)?.number === passage.number - 1) run.push(passage);
    else runs.push([passage]);
  }
  return runs.map((run) => `[${placeOf(run)}]\n${run.map(({ text }) => text).join("").trimEnd()}`)
    .join("\n\n");
}

/** The passages with these numbers, in document order. */
export async function pickPassages(path: string, numbers: Set<number>): Promise<DocumentPassage[]> {
  const picked: DocumentPassage[] = [];
  if (!numbers.size) return picked;
  for await (const passage of cutIntoPassages(path)) {
    if (numbers.has(passage.number) && picked.push(passage) === numbers.size) break;
  }
  return picked;
}
