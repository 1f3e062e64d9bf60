import iconv from "iconv-lite";
import { chardet } from "jschardet";
// @ts-types="npm:@types/papaparse@5.5.2"
import Papa from "npm:papaparse@5.7.1";

/** The text is null when the bytes are not text. */
export function decodeText(bytes: Uint8Array): { text: string | null; mimeType: string | null } {
  const { encoding, mimeType } = chardet.detect(bytes, {
    maxBytes: bytes.length,
    preferSuperset: true,
    // Source code and tables can pass for these by accident, and nobody saves them.
    excludeEncodings: ["utf-7", "hz", "cp1026", "cp1140", "cp273", "cp424", "cp500", "cp875"],
  });
  return { text: encoding === null ? null : iconv.decode(bytes, encoding), mimeType };
}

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
