// Works out which lines of a text a member saw, from what its tools returned. The output decides,
// since a command's name says nothing of how much it printed, or of how much was cut.

/** As `read_file`, Claude Code's Read, `nl` and `grep -n` number a line. */
const NUMBERED = /^\s*(\d+)[\t→:](.*)$/s;
/** A line that stands in more places than this cannot tell where a page starts. */
const MOST_PLACES = 1000;
/** Tools give a line longer than this in pieces. */
const LONG_LINE = 1000;

const keyOf = (line: string): string => line.replace(/\s+/g, "");

export class SeenLines {
  #lines: string[];
  #places = new Map<string, number[]>();
  /** How much of each line has been seen, from its start. */
  #seen: Uint32Array;

  constructor(text: string) {
    this.#lines = text.split("\n").map(keyOf);
    this.#seen = new Uint32Array(this.#lines.length);
    for (const [index, line] of this.#lines.entries()) {
      const places = this.#places.get(line);
      if (places) places.push(index);
      else if (line) this.#places.set(line, [index]);
    }
  }

  /** `line` counts from 1. A blank line need not be seen. */
  has(line: number): boolean {
    return this.#seen[line - 1] >= this.#lines[line - 1].length;
  }

  get whole(): boolean {
    return this.#lines.every((_, index) => this.has(index + 1));
  }

  /** Takes the lines from index `start` up to `end` as seen. */
  mark(start: number, end: number): void {
    for (let index = start; index < end; index++) this.#seen[index] = this.#lines[index].length;
  }

  see(output: string): void {
    const printed = output.split("\n");
    for (const line of printed) {
      const numbered = NUMBERED.exec(line);
      if (numbered) this.#seeNumbered(Number(numbered[1]) - 1, keyOf(numbered[2]));
    }
    const keys = printed.map(keyOf);
    for (let at = 0; at < keys.length;) at += this.#seeRun(keys, at);
  }

  #seeNumbered(index: number, piece: string): void {
    const line = this.#lines[index];
    if (line === undefined || (line !== piece && line.length < LONG_LINE)) return;
    const start = line.lastIndexOf(piece, this.#seen[index]);
    if (start >= 0) this.#seen[index] = Math.max(this.#seen[index], start + piece.length);
  }

  /** Places the longest run of output from `at` that the text has, and gives its length. */
  #seeRun(keys: string[], at: number): number {
    let starts = this.#places.get(keys[at]) ?? [];
    if (!starts.length || starts.length > MOST_PLACES) return 1;
    let length = 1;
    for (; at + length < keys.length; length++) {
      const longer = starts.filter((start) => this.#lines[start + length] === keys[at + length]);
      if (!longer.length) break;
      starts = longer;
    }
    // Output that fits several places counts only as the next page of what was being read.
    const start = starts.length === 1 ? starts[0] : starts.find((one) => this.#isNextPage(one));
    if (start === undefined) return length;
    let back = 0;
    while (back < Math.min(at, start) && this.#lines[start - back - 1] === keys[at - back - 1]) {
      back++;
    }
    this.mark(start - back, start + length);
    return length;
  }

  #isNextPage(index: number): boolean {
    return this.#seen[index - 1] > 0 && this.#seen[index] === 0;
  }
}
