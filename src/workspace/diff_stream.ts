// Splits git's diff into a section for each file, as it arrives.
import { parsePatch } from "diff";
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
  /** Those of `characters` that are in files which members will not be sent. */
  skippedCharacters = 0;
  #sections: FileSection[] = [];
  #partial = "";
  #header: string[] | null = null;
  #open: FileSection | null = null;
  #size = 0;

  constructor(
    private wanted: (section: FileSection) => boolean,
    private skipped: (section: FileSection) => boolean,
  ) {}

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
    this.#count(this.#open, line.length + 1);
    if (atStart && this.#size >= BINARY.characters) this.#dropIfBinary();
  }

  #count(section: FileSection, characters: number): void {
    this.characters += characters;
    if (this.skipped(section)) this.skippedCharacters += characters;
  }

  #dropIfBinary(): void {
    if (!this.#open?.hunks) return;
    const start = this.#open.hunks.slice(1).join("\n").slice(0, BINARY.characters)
      .replaceAll("\n\\ No newline at end of file", "");
    const unreadable = start.includes("\0") ? start.match(NOT_TEXT) : null;
    if (!unreadable || unreadable.length < start.length * BINARY.share) return;
    this.#count(this.#open, -this.#size);
    this.#open.hunks = null;
  }

  #endHeader(): void {
    if (!this.#header) return;
    const { oldPath, path } = pathsInHeader(this.#header);
    if (!oldPath || !path) throw new Error(`Cannot read the names in ${this.#header[0]}`);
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

/** The paths that a section's header names, before and after the change. */
export function pathsInHeader(header: string[]): { oldPath?: string; path?: string } {
  // The library would trim a space that ends a name in these lines.
  const [patch] = parsePatch(header.filter((line) => !/^(---|\+\+\+) /.test(line)).join("\n"));
  return {
    oldPath: patch?.oldFileName?.slice("a/".length),
    path: patch?.newFileName?.slice("b/".length),
  };
}

/** Git writes the bytes of a name beyond ASCII in octal, which a model would copy into findings. */
const readable = (line: string): string =>
  line.replace(/\\\\|(?:\\[23][0-7]{2})+/g, (run) => run === "\\\\" ? run : fromOctal(run));

const fromOctal = (run: string): string =>
  Buffer.from(run.split("\\").slice(1).map((byte) => parseInt(byte, 8))).toString();
