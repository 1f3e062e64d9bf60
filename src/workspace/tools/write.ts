import { constants } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import * as z from "zod";
import type { Tool } from "../../members/member.ts";
import { locate, openFile, type Reach, readBytes } from "../files.ts";
import { within } from "../paths.ts";

function writable(reach: Reach, denyWrite: string[], given: string): string {
  const path = locate(reach, given);
  if (!denyWrite.some((place) => within(place, path))) return path;
  throw new Error(`${given} cannot be written.`);
}

async function save(path: string, content: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await using file = await openFile(path, constants.O_WRONLY | constants.O_CREAT);
  await file.truncate();
  await file.writeFile(content);
}

const Write = z.object({ path: z.string(), content: z.string() });

export const writeFile = (reach: Reach, denyWrite: string[]): Tool<z.infer<typeof Write>> => ({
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

export const editFile = (reach: Reach, denyWrite: string[]): Tool<z.infer<typeof Edit>> => ({
  name: "edit_file",
  description: "Replaces one passage of a UTF-8 text file.",
  input: Edit,
  detail: ({ path }) => path,
  async run({ path: given, old_text, new_text }) {
    const path = writable(reach, denyWrite, given);
    // Decoding loosely would damage the rest of a file in another encoding.
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true })
      .decode(await readBytes(path));
    const windows = text.includes("\r\n") && !/(?<!\r)\n/.test(text);
    const asInFile = (part: string) => windows ? part.replace(/\r?\n/g, "\r\n") : part;
    const parts = text.split(asInFile(old_text));
    if (parts.length !== 2) {
      throw new Error(
        `old_text stands ${parts.length - 1} times in ${given}, and must stand once.`,
      );
    }
    await save(path, parts.join(asInFile(new_text)));
    return `Edited ${given}.`;
  },
});
