import { readdir } from "node:fs/promises";
import { join } from "node:path";
import picomatch from "picomatch";
import * as z from "zod";
import type { Tool } from "../../members/member.ts";
import type { Gate } from "../../security/secrets/gate.ts";
import { isDenied, locate, type Reach, readText } from "../files.ts";
import { relativePath } from "../paths.ts";
import { scanNames } from "../scan.ts";

/** About 7,000 tokens, which leaves room in the smallest context that a council is likely to have. */
export const PAGE_CHARACTERS = 24_000;
const LISTED = 400;

const Position = z.coerce.number().int().nullish();

const List = z.object({
  path: z.string().nullish().describe("A folder; the workspace itself by default"),
  glob: z.string().nullish().describe("Lists matching files at any depth, such as *.ts or **"),
});

export const globMatcher = (glob: string): (path: string) => boolean =>
  picomatch(glob.includes("/") ? glob : `**/${glob}`, { dot: true });

async function entriesOf(reach: Reach, folder: string): Promise<string[]> {
  return (await readdir(folder, { withFileTypes: true })).map((entry) => {
    const kind = entry.isDirectory() ? "/" : entry.isSymbolicLink() ? " (link)" : "";
    return entry.name + kind + (isDenied(reach, join(folder, entry.name)) ? " (withheld)" : "");
  });
}

/** Every readable file below a folder, by its real location. */
export async function filesBelow(reach: Reach, folder: string): Promise<string[]> {
  const { files, withheld } = await scanNames(folder, { exclude: [], include: [] });
  return [...files, ...withheld].map((path) => join(folder, path))
    .filter((path) => !isDenied(reach, path));
}

export const listFiles = (reach: Reach): Tool<z.infer<typeof List>> => ({
  name: "list_files",
  description: "Lists a folder of the workspace, or the files below it that match a glob.",
  input: List,
  detail: ({ path, glob }) => [path || ".", glob].filter(Boolean).join(" "),
  async run({ path, glob }) {
    const folder = locate(reach, path || ".");
    const matches = globMatcher(glob || "**");
    const names = glob
      ? (await filesBelow(reach, folder)).filter((file) => matches(relativePath(folder, file)))
        .map((file) => relativePath(reach.folder, file))
      : await entriesOf(reach, folder);
    const more = names.length > LISTED ? [`[${names.length - LISTED} more. Narrow the glob.]`] : [];
    return [...names.sort().slice(0, LISTED), ...more].join("\n") || "No files.";
  },
});

const Read = z.object({
  path: z.string(),
  line: Position.describe("The first line to read; 1 by default"),
  lines: Position.describe("How many to read; a whole page by default"),
  column: Position.describe("Only to go on within a very long line"),
});

function page(text: string, firstLine: number, firstColumn: number, count: number): string {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  if (firstLine > lines.length) throw new Error(`The file has ${lines.length} lines.`);
  const shown: string[] = [];
  let room = PAGE_CHARACTERS;
  for (let line = firstLine; line <= lines.length; line++) {
    const column = line === firstLine ? firstColumn : 1;
    const rest = lines[line - 1].slice(column - 1);
    if ((rest.length > room || shown.length >= count) && shown.length) {
      return `${shown.join("\n")}\n[Go on at line ${line} of ${lines.length}.]`;
    }
    if (rest.length > room) {
      return `${line}\t${rest.slice(0, room)}\n[Go on at line ${line}, column ${column + room}.]`;
    }
    const numbered = `${line}\t${rest}`;
    shown.push(numbered);
    room -= numbered.length + 1;
  }
  return shown.join("\n");
}

export const readFileTool = (reach: Reach, gate: Gate): Tool<z.infer<typeof Read>> => ({
  name: "read_file",
  description: "Reads a text file or a diff under review, a page at a time, with line numbers.",
  input: Read,
  detail: ({ path, line }) => line && line > 1 ? `${path}:${line}` : path,
  async run({ path, line, lines, column }) {
    const text = gate.hideFile(await readText(locate(reach, path)));
    if (!text) return "An empty file.";
    return page(text, Math.max(line ?? 1, 1), Math.max(column ?? 1, 1), lines || Infinity);
  },
});
