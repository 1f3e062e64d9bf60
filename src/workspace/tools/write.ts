import { constants } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import * as z from "zod";
import type { Tool } from "../../members/member.ts";
import { decodeSource, encodeLike, isBinary, withUnixLines } from "../encodings.ts";
import { locate, type Reach } from "../files.ts";
import { openFile, readBytes } from "../open_file.ts";
import { within } from "../paths.ts";

function writable(reach: Reach, denyWrite: string[], given: string): string {
  const path = locate(reach, given);
  if (!denyWrite.some((place) => within(place, path))) return path;
  throw new Error(`${given} cannot be written.`);
}

/** Members see only text, so the file keeps the encoding and line ends that it had. */
async function save(path: string, text: string): Promise<void> {
  const original = await readBytes(path).catch(() => null);
  const content = original?.length && !await isBinary(original)
    ? await encodeLike(original, text)
    : text;
  await mkdir(dirname(path), { recursive: true });
  await using file = await openFile(path, constants.O_WRONLY | constants.O_CREAT);
  await file.truncate();
  await file.writeFile(content);
}

const Write = z.object({ path: z.string(), content: z.string() });

export const writeFileTool = (reach: Reach, denyWrite: string[]): Tool<z.infer<typeof Write>> => ({
  name: "write_file",
  description: "Creates or replaces a file, and any folders that it needs.",
  input: Write,
  detail: ({ path }) => path,
  async run({ path, content }) {
    await save(writable(reach, denyWrite, path), content);
    return `Wrote ${path}.`;
  },
});

const Edit = z.object({
  path: z.string(),
  old_text: z.string().min(1).describe("Exactly as in the file, where it must stand only once"),
  new_text: z.string(),
});

export const editFileTool = (reach: Reach, denyWrite: string[]): Tool<z.infer<typeof Edit>> => ({
  name: "edit_file",
  description: "Replaces one passage of a text file.",
  input: Edit,
  detail: ({ path }) => path,
  async run({ path: given, old_text, new_text }) {
    const path = writable(reach, denyWrite, given);
    const bytes = await readBytes(path);
    if (await isBinary(bytes)) throw new Error(`${given} is a binary file.`);
    const parts = withUnixLines(await decodeSource(bytes)).split(withUnixLines(old_text));
    if (parts.length !== 2) {
      throw new Error(
        `old_text stands ${parts.length - 1} times in ${given}, and must stand once.`,
      );
    }
    await save(path, parts.join(new_text));
    return `Edited ${given}.`;
  },
});
