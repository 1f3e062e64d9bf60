// @ts-types="@types/papaparse"
import Papa from "papaparse";

export { decodeText } from "./decode.ts";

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
