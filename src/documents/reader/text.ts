import { EncodingDetector } from "chardetng-wasm/dist/chardetng_wasm.js";
// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { byteString } from "./reading.ts";

/** The detector is slow, and learns nothing from the ASCII before the first other byte. */
const SAMPLE = { before: 100, after: 100_000 };

/** Firefox's detector. It leaves UTF-16, which shows in a file's first bytes, to its caller. */
function encodingOf(bytes: Uint8Array): string {
  const head = byteString(bytes.subarray(0, 16));
  if (/^\xff\xfe|^([^\0]\0){8}/.test(head)) return "utf-16le";
  if (/^\xfe\xff|^(\0[^\0]){8}/.test(head)) return "utf-16be";
  const first = bytes.findIndex((byte) => byte > 0x7f);
  const [start, end] = [Math.max(0, first - SAMPLE.before), first + SAMPLE.after];
  const detector = EncodingDetector.new();
  detector.feed(bytes.subarray(start, end), end >= bytes.length);
  const encoding = detector.guess(undefined, true);
  detector.free();
  return encoding;
}

export const decodeText = (bytes: Uint8Array): string =>
  new TextDecoder(encodingOf(bytes)).decode(bytes);

/** A CSV file with commas between its fields, whichever separator its author's locale uses. */
export function withCommas(csv: string): string {
  const [declaration = "", declared] = csv.match(/^"?sep=(.)"?(?:\r\n?|\n)/i) ?? [];
  const table = csv.slice(declaration.length).replace(/\r\n?/g, "\n");
  const delimiter = declared ?? Papa.parse(table, {
    preview: 50,
    skipEmptyLines: true,
    delimitersToGuess: [";", "\t", ","],
  }).meta.delimiter;
  if (delimiter === ",") return table;
  const rows: string[] = [];
  let faulty = false;
  Papa.parse<string[]>(table, {
    delimiter,
    step({ data, errors }) {
      faulty ||= errors.length > 0;
      rows.push(Papa.unparse([data]));
    },
  });
  return faulty ? table : rows.join("\n");
}
