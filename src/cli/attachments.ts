import { basename, resolve } from "node:path";
import { read } from "../client/client.ts";
import { refuseOverLimits, refuseOversize } from "../contract/document_limits.ts";
import { describeContent } from "../contract/document_words.ts";
import { messageOf } from "../lib/errors.ts";
import type { DocumentFacts } from "../rules/core/document.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Context } from "./context.ts";
import { type Documents, PIPED_NAME } from "./piped_input.ts";
import { dim } from "./terminal.ts";

/** Refuses a path that is not a file that can be opened. */
export async function attachmentSize(path: string): Promise<number> {
  try {
    if ((await Deno.stat(path)).isDirectory) throw new Error("It is a folder. Zip it first.");
    using file = await Deno.open(path);
    return (await file.stat()).size;
  } catch (error) {
    const cause = error instanceof Deno.errors.NotFound ? "No such file." : messageOf(error);
    throw new Refusal("invalid", `${path}: ${cause}`);
  }
}

/** Whether an --include names this attachment, by its path or its bare name. */
const names = (given: string, path: string): boolean =>
  given === basename(path) || resolve(given) === resolve(path);

/** The --include patterns that are left for a workspace, which an attachment may lie outside. */
export const includedInFolder = (include: string[] = [], paths: string[] = []): string[] =>
  include.filter((given) => ![...paths, PIPED_NAME].some((path) => names(given, path)));

async function upload(
  context: Context,
  path: string,
  body: Uint8Array,
  included: string[],
): Promise<DocumentFacts> {
  const include = included.some((given) => names(given, path)) ? "true" as const : undefined;
  const query = { name: basename(path), include };
  const init = { body: body as BodyInit };
  const facts = await read((await context.api()).documents.$post({ query }, { init }));
  const size = describeContent(facts, `${facts.characters.toLocaleString("en")} characters`);
  if (!facts.problem) context.note(dim(`${facts.name}: ${size}`));
  for (const warning of facts.warnings) context.warn(`${facts.name}: ${warning}`);
  return facts;
}

/** Uploads the documents and hands their ids to `start`. If anything fails, they are discarded. */
export async function withAttachments<T>(
  context: Context,
  { paths, piped, include }: Documents,
  start: (ids: string[]) => Promise<T>,
): Promise<T> {
  const sizes = await Promise.all(paths.map(attachmentSize));
  paths.forEach((path, at) => refuseOversize(path, sizes[at]));
  refuseOverLimits(piped ? [...sizes, piped.length] : sizes);
  await context.api();
  const uploads = paths.map(async (path) =>
    upload(context, path, await Deno.readFile(path), include)
  );
  if (piped) uploads.push(upload(context, PIPED_NAME, piped, include));
  try {
    return await start((await Promise.all(uploads)).map(({ id }) => id));
  } catch (error) {
    const { documents } = await context.api();
    await Promise.allSettled(
      uploads.map(async (each) => documents[":id"].$delete({ param: { id: (await each).id } })),
    );
    throw error;
  }
}
