import { basename } from "node:path";
import { read } from "../client/client.ts";
import type { DocumentFacts } from "../rules/document.ts";
import { MAX_FILE_BYTES, refuseOverLimits } from "../rules/document_limits.ts";
import { messageOf, Refusal } from "../rules/refusal.ts";
import type { Context } from "./context.ts";
import { dim } from "./terminal.ts";

/** Refuses a path that is not a file that can be opened. */
export async function sizeOf(path: string): Promise<number> {
  try {
    if ((await Deno.stat(path)).isDirectory) throw new Error("It is a folder. Zip it first.");
    using file = await Deno.open(path);
    return (await file.stat()).size;
  } catch (error) {
    const cause = error instanceof Deno.errors.NotFound ? "No such file." : messageOf(error);
    throw new Refusal("invalid", `${path}: ${cause}`);
  }
}

async function upload(context: Context, path: string, size: number): Promise<DocumentFacts> {
  const query = { name: basename(path), size: `${size}` };
  const body = size > MAX_FILE_BYTES ? undefined : await Deno.readFile(path);
  const facts = await read((await context.api()).documents.$post({ query }, { init: { body } }));
  const { name, problem, characters, warnings } = facts;
  if (problem) context.warn(`${name} was not read: ${problem}`);
  else context.note(dim(`${name}: ${characters.toLocaleString("en")} characters`));
  for (const warning of warnings) context.warn(`${name}: ${warning}`);
  return facts;
}

/** Uploads the files and hands their ids to `start`. If that fails, the uploads are discarded. */
export async function withAttachments<T>(
  context: Context,
  given: string[] | undefined,
  start: (ids: string[]) => Promise<T>,
): Promise<T> {
  const paths = [...new Set(given)];
  const sizes = await Promise.all(paths.map(sizeOf));
  refuseOverLimits(sizes);
  await context.api();
  const uploads = await Promise.all(paths.map((path, at) => upload(context, path, sizes[at])));
  try {
    if (context.interactive && uploads.some(({ problem }) => problem)) {
      context.confirm("Members will be told only the name of what was not read.");
    }
    return await start(uploads.map(({ id }) => id));
  } catch (error) {
    const { documents } = await context.api();
    await Promise.allSettled(uploads.map(({ id }) => documents[":id"].$delete({ param: { id } })));
    throw error;
  }
}
