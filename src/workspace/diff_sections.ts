// Splits git's diff into a section for each file, as it arrives.
import { Buffer } from "node:buffer";

const SECTION = "diff --git ";
/** A file is binary when this much of its start is, and not for one NUL, which could hide code. */
const BINARY = { characters: 8000, share: 0.1 };
const NOT_TEXT = /[^\P{Cc}\s]|\uFFFD/gu;

export interface FileSection {
  path: string;
  /** Differs from `path` in a rename. */
  oldPath: string;
  header: string[];
  /** Null for a binary file, and for one that was not wanted. */
  hunks: string[] | null;
}

/** Reads git's output a line at a time, so that what is left out is never held in memory. */
export class Sections {
  characters = 0;
  #sections: FileSection[] = [];
  #partial = "";
  #header: string[] | null = null;
  #open: FileSection | null = null;
  #size = 0;

  constructor(private wanted: (section: FileSection) => boolean) {}

  add(text: string): void {
    const lines = text.split("\n");
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop() ?? "";
    for (const line of lines) this.#addLine(line);
  }

  finish(): FileSection[] {
    this.#endSection();
    return this.#sections;
  }

  #addLine(line: string): void {
    if (line.startsWith(SECTION)) {
      this.#endSection();
      this.#header = [];
    }
    if (line.startsWith("@@")) this.#endHeader();
    if (this.#header) return void this.#header.push(line);
    if (!this.#open?.hunks) return;
    const atStart = this.#size < BINARY.characters;
    this.#open.hunks.push(line);
    this.#size += line.length + 1;
    this.characters += line.length + 1;
    if (atStart && this.#size >= BINARY.characters) this.#dropIfBinary();
  }

  #dropIfBinary(): void {
    if (!this.#open?.hunks) return;
    const start = this.#open.hunks.slice(1).join("\n").slice(0, BINARY.characters)
      .replaceAll("\n\\ No newline at end of file", "");
    const unreadable = start.includes("\0") ? start.match(NOT_TEXT) : null;
    if (!unreadable || unreadable.length < start.length * BINARY.share) return;
    this.characters -= this.#size;
    this.#open.hunks = null;
  }

  #endHeader(): void {
    if (!this.#header) return;
    const [oldPath, path = oldPath] = pathsOf(this.#header);
    this.#open = { path, oldPath, header: this.#header.map(readable), hunks: null };
    if (this.wanted(this.#open)) this.#open.hunks = [];
    this.#sections.push(this.#open);
    this.#header = null;
  }

  #endSection(): void {
    this.#endHeader();
    if (this.#size < BINARY.characters) this.#dropIfBinary();
    this.#open = null;
    this.#size = 0;
  }
}

/** A section's path; for a rename, the old one and then the new. */
function pathsOf(header: string[]): string[] {
  const renamed = header.flatMap((line) =>
    line.match(/^(?:rename|copy) (?:from|to) (.*)/)?.[1] ?? []
  );
  if (renamed.length) return renamed.map(unquote);
  const twice = header[0].slice(SECTION.length);
  return [unquote(twice.slice(0, (twice.length - 1) / 2)).slice("a/".length)];
}

const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** Git writes the bytes of a name beyond ASCII in octal, which a model would copy into findings. */
const readable = (line: string): string =>
  line.replace(/\\\\|(?:\\[23][0-7]{2})+/g, (run) => run === "\\\\" ? run : unquote(`"${run}"`));

function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = name.slice(1, -1).replace(
    /\\([0-7]{3}|.)/g,
    (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : ESCAPES[code] ?? code,
  );
  return Buffer.from(bytes, "latin1").toString();
}
