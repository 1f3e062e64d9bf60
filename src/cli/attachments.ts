import { basename, resolve } from "node:path";
import { type Client, read } from "../client/client.ts";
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
    if ((await Deno.stat(path)).isDirectory) throw new Error("It is a folder. Name a file in it.");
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

/** An attachment that has passed the checks which need no server. */
interface Offer {
  /** As it was typed. */
  path: string;
  bytes: number;
  send(api: Client, include: boolean): Promise<DocumentFacts>;
}

const fileOffer = (
  path: string,
  bytes: number,
  content: () => Uint8Array | Promise<Uint8Array>,
  name = basename(path),
): Offer => ({
  path,
  bytes,
  async send(api, include) {
    const query = { name, include: include ? "true" as const : undefined };
    return await read(
      api.documents.$post({ query }, { init: { body: await content() as BodyInit } }),
    );
  },
});

async function offerOf(path: string): Promise<Offer> {
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(path)) {
    const send: Offer["send"] = (api, include) =>
      read(api.documents.fetch.$post({ json: { url: path, include } }));
    return { path, bytes: 0, send };
  }
  if ((await Deno.stat(path).catch(() => null))?.isDirectory) {
    const zip = await (await import("./folder_zip.ts")).zipFolder(path);
    return fileOffer(path, zip.length, () => zip, `${basename(resolve(path))} (folder)`);
  }
  return fileOffer(path, await attachmentSize(path), () => Deno.readFile(path));
}

async function upload(context: Context, offer: Offer, included: string[]): Promise<DocumentFacts> {
  const include = included.some((given) => names(given, offer.path));
  const facts = await offer.send(await context.api(), include);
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
  const offers = await Promise.all(paths.map(offerOf));
  if (piped) offers.push(fileOffer(PIPED_NAME, piped.length, () => piped));
  for (const { path, bytes } of offers) refuseOversize(path, bytes);
  refuseOverLimits(offers.map(({ bytes }) => bytes));
  await context.api();
  const uploads = offers.map((offer) => upload(context, offer, include));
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
