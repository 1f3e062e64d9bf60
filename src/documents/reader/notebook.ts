// A Jupyter notebook's cells and what they printed, without the encoded pictures.
import { part } from "./parts.ts";
import { type FileReading, withoutPictureData } from "./reading.ts";

type Lines = string | string[];

/** `input`, `worksheets` and data outside `data` are from version 3 of the format. */
interface Cell {
  cell_type?: string;
  source?: Lines;
  input?: Lines;
  outputs?: Output[];
}

interface Output {
  text?: Lines;
  traceback?: string[];
  ename?: string;
  evalue?: string;
  data?: Record<string, unknown>;
}

const joined = (lines: unknown = ""): string => [lines].flat().join("").trimEnd();

/** Null for JSON that is no notebook, or that an editor or a merge has broken. */
export async function readNotebook(json: string): Promise<FileReading | null> {
  const cells = cellsOf(json);
  if (!cells) return null;
  const texts: string[] = [];
  for (const [at, { cell_type, source, input, outputs = [] }] of cells.entries()) {
    const code = joined(source ?? input);
    const printed = (await Promise.all(outputs.map(outputText))).filter(Boolean).join("\n");
    if (!code && !printed) continue;
    const body = cell_type === "code" ? `\`\`\`\n${code}\n\`\`\`` : code;
    texts.push(`[Cell ${at + 1}]\n${body}${printed && `\n[Output]\n${printed}`}`);
  }
  return { text: withoutPictureData(texts.join("\n\n")), warnings: [] };
}

function cellsOf(json: string): Cell[] | null {
  try {
    const { cells, worksheets } = JSON.parse(json);
    return [...cells ?? worksheets.flatMap((sheet: { cells: Cell[] }) => sheet.cells)];
  } catch {
    return null;
  }
}

async function outputText(output: Output): Promise<string> {
  const { ename, evalue, traceback, text, data = {} } = output;
  if (ename) return traceback?.join("\n") || `${ename}: ${evalue}`;
  const kinds = Object.keys({ ...output, ...data });
  const isPicture = kinds.some((kind) => /^(image\/|png$|jpeg$|svg$)|pdf$|plotly|vega/.test(kind));
  const plain = joined(data["text/markdown"] ?? data["text/latex"] ?? data["text/plain"] ?? text);
  // The plain form of a rich result may be only its type's name, as in <IPython.HTML object>.
  const saysMore = !/^(<[^\n]*>)?$/.test(plain);
  if (isPicture) return saysMore ? `[Image]\n${plain}` : "[Image]";
  if (saysMore) return plain;
  if (data["application/json"]) return JSON.stringify(data["application/json"]);
  const page = joined(data["text/html"]).replace(/<script\b[^]*?(<\/script>|$)/gi, "");
  return (page && (await part("html")).readHtml(page).text) || plain;
}
