// Excel and OpenDocument spreadsheets, with cells as they are displayed.
import * as XLSX from "@e965/xlsx";
import { cannotRead, type FileReading, flattened, section, tableRow } from "./reading.ts";

export function readSheets(content: Uint8Array | string, extras = ""): FileReading {
  const book = open(content);
  const warnings: string[] = [];
  const sheets = book.SheetNames.map((name, at) => {
    if (!book.Sheets[name]) warnings.push(`The sheet “${name}” is damaged and was not read.`);
    const text = sheetText(book.Sheets[name]?.["!data"] ?? []);
    const hidden = book.Workbook?.Sheets?.[at]?.Hidden ? " (hidden)" : "";
    return text && `[Sheet: ${name}${hidden}]\n${text}`;
  }).filter(Boolean);
  if (warnings.length && !sheets.length) throw cannotRead("damaged");
  return { text: (sheets.join("\n\n") + extras).trim(), warnings };
}

function open(content: Uint8Array | string): XLSX.WorkBook {
  try {
    return XLSX.read(content, {
      type: typeof content === "string" ? "string" : "array",
      dense: true,
      cellHTML: false,
      cellNF: true,
      // Keeps formulas that were saved without a result.
      sheetStubs: true,
      // The default date format follows the viewer's locale, so day and month would be ambiguous.
      dateNF: "yyyy-mm-dd",
    });
  } catch (error) {
    throw cannotRead(/password|encrypt/i.test(`${error}`) ? "password" : "damaged");
  }
}

/** Hidden and filtered rows are read too: totals include them. */
function sheetText(rows: XLSX.CellObject[][]): string {
  const lines: string[] = [];
  const comments: string[] = [];
  rows.forEach((row, r) => {
    const cells: string[] = [];
    row?.forEach((cell, c) => {
      const text = cell && cellText(cell);
      if (text) cells[c] = text;
      for (const { t } of cell?.c ?? []) {
        comments.push(`${XLSX.utils.encode_cell({ r, c })}: ${flattened(t ?? "")}`);
      }
    });
    if (cells.length) lines.push(tableRow(Array.from(cells, (text) => text ?? "")));
  });
  return (lines.join("\n") + section("Comments", comments)).trim();
}

function cellText(cell: XLSX.CellObject): string {
  if (cell.t === "z" || cell.v === undefined) return cell.f ? `=${cell.f}` : "";
  // The General format shortens long numbers, such as account numbers, to 1.23457E+11.
  const shortened = cell.t === "n" && cell.z === "General" && cell.w?.includes("E+");
  return shortened ? `${cell.v}` : cell.w ?? `${cell.v}`;
}
