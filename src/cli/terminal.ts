// All output passes here, so that no text from a model or a file can drive the terminal.
import { oneLine, withoutControls } from "../lib/text.ts";

/** Marks Moot's own escape codes. It is random, so that no model's text can hold it. */
const MARK = `\u{f8ff}${Math.random().toString(36).slice(2)}`;
const OWN_CODE = new RegExp(`${MARK}(\\d*[a-zA-Z])`, "g");
const encoder = new TextEncoder();

type Stream = typeof Deno.stdout | typeof Deno.stderr;

export const code = (sequence: string): string => MARK + sequence;

const styled = (on: number, off: number) => (text: string): string =>
  code(`${on}m`) + text + code(`${off}m`);
export const bold = styled(1, 22);
export const dim = styled(2, 22);
export const TONES = { good: styled(32, 39), warn: styled(33, 39), bad: styled(31, 39) };
const SEAT_COLOURS = [34, 33, 35, 36, 32, 31, 94, 95];
export const inSeatColour = (seat: string, text: string): string =>
  styled(SEAT_COLOURS[seat.charCodeAt(0) - 65] ?? 39, 39)(text);

// Read at once, as most commands go on to give up their environment.
const IS_DUMB = Deno.env.get("TERM") === "dumb";

export const isLiveTerminal = (stream: Stream): boolean => stream.isTerminal() && !IS_DUMB;

/** Writes exactly these characters. A reader that has gone, such as `head`, ends the command. */
export function writeRaw(stream: Stream, text: string): void {
  try {
    for (let bytes = encoder.encode(text); bytes.length;) {
      bytes = bytes.subarray(stream.writeSync(bytes));
    }
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(141);
    throw error;
  }
}

export function write(stream: Stream, text: string): void {
  const live = isLiveTerminal(stream);
  const ours = (_: string, sequence: string) =>
    live && !(Deno.noColor && sequence.endsWith("m")) ? `\x1b[${sequence}` : "";
  writeRaw(stream, withoutControls(text).replace(OWN_CODE, ours));
}

const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;

export function widthOf(text: string): number {
  const visible = text.replace(OWN_CODE, "").replace(/\p{M}/gu, "");
  return [...visible].length + (visible.match(WIDE)?.length ?? 0);
}

export const columns = (): number =>
  isLiveTerminal(Deno.stderr) && Deno.consoleSize().columns || 100;

/** Unstyled text on one line, within a width. `keep` says which end survives. */
export function clip(text: string, width: number, keep: "start" | "end" = "start"): string {
  const room = Math.max(2, width);
  const flat = oneLine(text);
  const letters = [...keep === "start" ? flat.slice(0, 2 * room) : flat.slice(-2 * room)];
  if (flat.length <= 2 * room && widthOf(flat) <= room) return flat;
  let kept = "";
  let used = 1;
  for (const letter of keep === "start" ? letters : letters.reverse()) {
    if ((used += widthOf(letter)) > room) break;
    kept = keep === "start" ? kept + letter : letter + kept;
  }
  return keep === "start" ? `${kept}…` : `…${kept}`;
}

/** Rows with their columns lined up. */
export function table(rows: string[][], indent = ""): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, at) => widths[at] = Math.max(widths[at] ?? 0, widthOf(cell)));
  }
  const padded = (cell: string, at: number) => cell + " ".repeat(widths[at] - widthOf(cell));
  return rows.map((row) => (indent + row.map(padded).join("  ")).trimEnd()).join("\n");
}

export const dayAndTime = (at: number): string =>
  new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
