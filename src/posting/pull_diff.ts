// The pull request's diff as GitHub has it, which alone decides where a comment can go.
import { MARKER } from "../contract/secret_marks.ts";
import { sourceLines } from "../reports/meeting/places.ts";
import { type DiffLine, diffSections } from "../rules/review/diff_sections.ts";
import type { ListedFinding } from "../rules/review/findings.ts";
import { type FindingTrace, lineHash } from "./markers.ts";
import type { PullFile } from "./pull_api.ts";

/** GitHub lists no more. */
const MOST_FILES = 3000;
const MARKS: Partial<Record<DiffLine["kind"], string>> = { added: "+", removed: "-", same: " " };

/** Unbroken lines on one side of one hunk. */
export interface Anchor {
  path: string;
  side: "LEFT" | "RIGHT";
  first: number;
  last: number;
  lines: DiffLine[];
}

export const markedHash = ({ kind, text }: DiffLine): string => MARKS[kind] + lineHash(text);

/** An excerpt's line may be clipped, or have a marker in a secret's place. */
function readsAs({ text }: DiffLine, source: string): boolean {
  const [start] = source.replace(/…$/, "").split(MARKER);
  return start === source ? lineHash(text) === lineHash(source) : text.includes(start.trim());
}

export class PullDiff {
  #files = new Map<string, PullFile>();
  #lines = new Map<PullFile, DiffLine[]>();

  constructor(private files: PullFile[]) {
    for (const file of files) this.#files.set(file.previous_filename ?? file.filename, file);
    for (const file of files) this.#files.set(file.filename, file);
  }

  /** A file's name after the change. Undefined if the pull request does not touch it. */
  nameOf(path: string): string | undefined {
    return this.#files.get(path)?.filename;
  }

  #linesOf(file: PullFile): DiffLine[] {
    const lines = this.#lines.get(file) ??
      diffSections(`diff --git a b\n${file.patch ?? ""}`, [file.filename])[0].lines;
    this.#lines.set(file, lines);
    return lines;
  }

  /** As much of the quote as one hunk has, if those lines read there as they did in the review. */
  anchorOf(path: string, finding: ListedFinding): Anchor | null {
    const file = this.#files.get(path);
    const { line: start, deleted, evidence } = finding.found;
    if (!file || start === null || evidence === "not-found") return null;
    const sources = sourceLines(finding);
    const numberOf = (line: DiffLine) => (deleted ? line.old : line.new) ?? -1;
    const lines: DiffLine[] = [];
    for (const line of this.#linesOf(file)) {
      if (line.hunkStart !== undefined && lines.length) break;
      const source = sources[numberOf(line) - start];
      if (source === undefined || deleted && line.kind !== "removed") continue;
      if (!readsAs(line, source)) return null;
      lines.push(line);
    }
    if (!lines.length) return null;
    return {
      path: file.filename,
      side: deleted ? "LEFT" : "RIGHT",
      first: numberOf(lines[0]),
      last: numberOf(lines[lines.length - 1]),
      lines,
    };
  }

  /** Whether the diff shows that a line which an earlier finding quoted is no longer as it was. */
  hasChanged({ file: path, changed }: FindingTrace): boolean {
    const file = this.#files.get(path);
    // A file that has left the diff may have been renamed.
    const files = file ? [file] : this.files;
    const isHidden = ({ patch, changes }: PullFile) => patch === undefined && changes > 0;
    if (files.length >= MOST_FILES || files.some(isHidden)) return false;
    const now = new Set(files.flatMap((each) => this.#linesOf(each)).map(markedHash));
    return changed.some((marked) => {
      const hash = marked.slice(1);
      return marked[0] === " " ? now.has(`-${hash}`) && !now.has(`+${hash}`) : !now.has(marked);
    });
  }
}
