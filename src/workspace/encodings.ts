// Reads source files in whatever encoding they were saved, and writes them back in the same form.
import { Buffer, isUtf8 } from "node:buffer";

/** A file with a NUL this early is binary, as it is to git. */
export const HEAD_BYTES = 8000;

/** The detector is a large WebAssembly module, which a UTF-8 project never needs. */
const detector = () => import("../documents/reader/decode.ts");

/** Needs only the file's first `HEAD_BYTES`. */
export async function isBinary(bytes: Uint8Array): Promise<boolean> {
  const head = bytes.subarray(0, HEAD_BYTES);
  if (!head.includes(0)) return false;
  const wide = (await detector()).utf16Of(head);
  return !wide || new TextDecoder(wide).decode(head).includes("\0");
}

/** The encoding's name in the WHATWG standard, in lower case. */
export async function sourceEncoding(bytes: Uint8Array): Promise<string> {
  if (isUtf8(bytes) && !bytes.subarray(0, HEAD_BYTES).includes(0)) return "utf-8";
  const { encodingOf, utf16Of } = await detector();
  return utf16Of(bytes) ?? (isDamagedUtf8(bytes) ? "utf-8" : encodingOf(bytes).toLowerCase());
}

/** One stray byte makes the detector rule UTF-8 out, which would garble all the rest. */
function isDamagedUtf8(bytes: Uint8Array): boolean {
  const sample = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, 1_000_000));
  const beyondAscii = sample.replace(/[\0-\x7f]+/g, "");
  const sound = beyondAscii.replaceAll("\uFFFD", "").length;
  return sample.startsWith("\uFEFF") || sound > 3 * (beyondAscii.length - sound);
}

export async function decodeSource(bytes: Uint8Array): Promise<string> {
  return new TextDecoder(await sourceEncoding(bytes)).decode(bytes);
}

/** Where iconv-lite means another character set than the standard does by the same name. */
const ICONV_NAMES: Record<string, string> = {
  "iso-8859-8-i": "iso-8859-8",
  "x-mac-cyrillic": "maccyrillic",
};
/** Past this many changed lines, telling which are unchanged would take too long. */
const MAX_EDITED_LINES = 2000;

/**
 * `text` in the form of the file that it replaces: its encoding, byte order mark and line ends.
 * A line that is unchanged keeps its very bytes. Throws when the encoding lacks a character.
 */
export async function encodeLike(original: Uint8Array, text: string): Promise<Uint8Array> {
  const encoding = await sourceEncoding(original);
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  const [{ default: iconv }, { diffArrays }] = await Promise.all([
    import("iconv-lite"),
    import("diff"),
  ]);
  const toBytes = (part: string) => iconv.encode(part, ICONV_NAMES[encoding] ?? encoding);
  const encode = (part: string): Uint8Array => {
    const bytes = toBytes(part);
    if (decoder.decode(bytes) === part) return bytes;
    const lacking = [...part].find((one) => decoder.decode(toBytes(one)) !== one) ?? part;
    throw new Error(
      `Nothing was written: the file is in ${encoding}, which cannot hold ${
        JSON.stringify(lacking)
      }. ` +
        "Use an escape sequence or another character.",
    );
  };
  const hasMark = decoder.decode(original.subarray(0, 4)).startsWith("\uFEFF");
  const mark = encode(hasMark ? "\uFEFF" : "");
  const stored = splitAfter(Buffer.from(original.subarray(mark.length)), Buffer.from(encode("\n")));
  const before = stored.map((line) => decoder.decode(line));
  const windows = before.filter((line) => line.endsWith("\r\n")).length;
  const ending = windows > before.filter((line) => line.endsWith("\n")).length / 2 ? "\r\n" : "\n";
  const after = withUnixLines(text.replace(/^\uFEFF/, "")).match(/[^\n]*\n|[^\n]+/g) ?? [];
  const steps = diffArrays(before.map(withUnixLines), after, { maxEditLength: MAX_EDITED_LINES }) ??
    [{ added: true, removed: false, value: after }];
  const parts = [mark];
  let line = 0;
  for (const { added, removed, value } of steps) {
    if (added) parts.push(encode(value.join("").replaceAll("\n", ending)));
    else if (!removed) parts.push(Buffer.concat(stored.slice(line, line + value.length)));
    if (!added) line += value.length;
  }
  return Buffer.concat(parts);
}

export const withUnixLines = (text: string): string => text.replaceAll("\r\n", "\n");

/** In UTF-16 a line end counts only where a character starts. */
function splitAfter(bytes: Buffer, newline: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  let start = 0;
  for (let at = bytes.indexOf(newline); at >= 0; at = bytes.indexOf(newline, at + 1)) {
    if (at % newline.length) continue;
    lines.push(bytes.subarray(start, at + newline.length));
    start = at + newline.length;
  }
  return start < bytes.length ? [...lines, bytes.subarray(start)] : lines;
}
