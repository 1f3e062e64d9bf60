// Keeps attachments' text and pictures, from upload to removal. The file's own bytes go to the reader and never to the disk.
import { createReadStream, createWriteStream } from "node:fs";
import {
  cp,
  mkdir,
  open,
  readdir,
  readFile,
  rename,
  rm,
  stat,
  truncate,
  writeFile,
} from "node:fs/promises";
import { join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { refuseOverLimits } from "../contract/document_limits.ts";
import { ifMissing } from "../lib/errors.ts";
import { normalize } from "../lib/unicode.ts";
import { measureText } from "../prompts/measure.ts";
import type { DocumentFacts, ImageFacts } from "../rules/core/document.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { addSizes, NO_TEXT } from "../rules/core/text_size.ts";
import { readThroughGate } from "./gated_reading.ts";
import { collect, type Content, type ReaderReport } from "./read.ts";
import type { ReadImage } from "./reader/reading.ts";
import type { Download } from "./web/download.ts";

const UNCLAIMED_MS = 24 * 60 * 60 * 1000;
const PREVIEW_BYTES = 20_000;
const ID = /^[0-9a-f]{32}$/;

interface Upload {
  facts: DocumentFacts;
  bytes: number;
}

export interface DocumentPreview {
  text: string;
  /** The text goes on beyond the preview. */
  more: boolean;
}

const textFolder = (meetingFolder: string): string => join(meetingFolder, "documents");

export const textPath = (meetingFolder: string, id: string): string =>
  join(textFolder(meetingFolder), `${id}.txt`);

/** `at` is the picture's place in the document's `images`. */
export const imagePath = (meetingFolder: string, id: string, at: number): string =>
  join(textFolder(meetingFolder), `${id}.${at}.image`);

export class Attachments {
  readonly #folder: string;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, "uploads");
  }

  /** An unreadable file is kept as its `problem`, so that a composer can show it. */
  upload(fileName: string, content: Content, included = false): Promise<DocumentFacts> {
    return this.#keep(fileName, async (name, write) => {
      const file = await collect(name, content);
      const report = await readThroughGate(name, file, included, write);
      return { bytes: file.size, ...report, ...included && { included } };
    });
  }

  /** Refuses what cannot be read, as there is no file that a composer could show in its place. */
  async keepDownload(
    { name, file, contentType, source }: Download,
    included = false,
  ): Promise<DocumentFacts> {
    const facts = await this.#keep(name, async (name, write) => {
      const report = await readThroughGate(name, file, included, write, contentType);
      return { bytes: file.size, ...report, source, ...included && { included } };
    });
    if (!facts.problem) return facts;
    await this.discard(facts.id);
    const message = `${source.url} could not be read. ${facts.problem}`;
    throw new Refusal("invalid", { message, remedies: facts.remedies });
  }

  async describe(id: string): Promise<DocumentFacts> {
    return (await this.#upload(id)).facts;
  }

  /** The start of an upload's text or, given its meeting's folder, of a claimed document's. */
  async preview(id: string, meetingFolder?: string): Promise<DocumentPreview> {
    const path = meetingFolder ? textPath(meetingFolder, checked(id)) : this.#path(id, "txt");
    await using file = await open(path).catch(ifMissing);
    if (!file) throw new Refusal("not-found", "That document's text is no longer kept.");
    const { buffer, bytesRead } = await file.read(new Uint8Array(PREVIEW_BYTES));
    const text = new TextDecoder().decode(buffer.subarray(0, bytesRead), { stream: true });
    return { text, more: (await file.stat()).size > bytesRead };
  }

  /** As a data URL, a picture of an upload or, given its meeting's folder, of a claimed document. */
  async image(id: string, at: number, meetingFolder?: string): Promise<{ url: string }> {
    const path = meetingFolder
      ? imagePath(meetingFolder, checked(id), at)
      : this.#path(id, `${at}.image`);
    const bytes = await Deno.readFile(path).catch(ifMissing);
    if (!bytes) throw new Refusal("not-found", "No such picture is kept.");
    return { url: `data:image/${bytes[0] === 0xff ? "jpeg" : "png"};base64,${bytes.toBase64()}` };
  }

  async discard(id: string): Promise<void> {
    const start = `${checked(id)}.`;
    for (const name of await readdir(this.#folder).catch(ifMissing) ?? []) {
      if (name.startsWith(start)) await rm(join(this.#folder, name), { force: true });
    }
  }

  /** Removes uploads that no meeting has claimed within a day. */
  async sweep(): Promise<void> {
    for (const name of await readdir(this.#folder).catch(ifMissing) ?? []) {
      const path = join(this.#folder, name);
      const info = await stat(path).catch(ifMissing);
      if (info && Date.now() - info.mtimeMs > UNCLAIMED_MS) await rm(path, { force: true });
    }
  }

  /**
   * What the record will say of these uploads. `beside` is what the meeting holds already. Refuses
   * if any could not be read, as a verdict would then pass for one on that document.
   */
  async facts(ids: string[], beside: DocumentFacts[] = []): Promise<DocumentFacts[]> {
    const uploads: Upload[] = [];
    for (const id of new Set(ids)) uploads.push(await this.#upload(id));
    refuseUnread(
      uploads.map(({ facts }) => facts),
      "Nothing starts until it is left out or replaced.",
    );
    refuseUnread(beside, "Ask the question anew, without it.");
    refuseOverLimits([
      ...uploads.map(({ bytes, facts }) => Math.max(bytes, facts.characters)),
      ...beside.map(({ characters }) => characters),
    ]);
    const taken = new Set(beside.map(({ name }) => name.toLowerCase()));
    return uploads.map(({ facts }) => ({ ...facts, name: takeName(facts.name, taken) }));
  }

  async claim(ids: string[], meetingFolder: string): Promise<void> {
    for (const id of new Set(ids)) {
      const { images = [] } = (await this.#upload(id)).facts;
      await mkdir(textFolder(meetingFolder), { recursive: true, mode: 0o700 });
      for (const at of images.keys()) {
        await rename(this.#path(id, `${at}.image`), imagePath(meetingFolder, id, at));
      }
      await rename(this.#path(id, "txt"), textPath(meetingFolder, id));
      await this.discard(id);
    }
  }

  async copy(fromMeetingFolder: string, toMeetingFolder: string): Promise<void> {
    const [from, to] = [fromMeetingFolder, toMeetingFolder].map(textFolder);
    if (await stat(from).catch(ifMissing)) await cp(from, to, { recursive: true });
  }

  async forget(meetingFolder: string): Promise<void> {
    await rm(textFolder(meetingFolder), { recursive: true, force: true });
  }

  /** Whether the meeting still has its documents' text. */
  async kept(meetingFolder: string): Promise<boolean> {
    return await stat(textFolder(meetingFolder)).catch(ifMissing) !== undefined;
  }

  /** A document whose text was removed gives its name alone. */
  async texts(
    meetingFolder: string,
    facts: DocumentFacts[],
  ): Promise<{ name: string; text: string }[]> {
    const texts = [];
    for (const { id, name } of facts) {
      const text = await textOf(createReadStream(textPath(meetingFolder, id))).catch(ifMissing);
      texts.push({ name, text: text ?? "" });
    }
    return texts;
  }

  async #keep(
    fileName: string,
    read: (
      name: string,
      write: (text: string) => void,
    ) => Promise<ReaderReport & { bytes: number }>,
  ): Promise<DocumentFacts> {
    const id = crypto.randomUUID().replaceAll("-", "");
    const name = cleanName(fileName);
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const file = createWriteStream(this.#path(id, "txt"), { mode: 0o600 });
    let size = NO_TEXT;
    const write = (text: string) => {
      size = addSizes(size, measureText(text));
      file.write(text);
    };
    try {
      const [{ bytes, images, ...report }] = await Promise.all([
        read(name, write).finally(() => file.end()),
        finished(file),
      ]);
      // A reader that was stopped may have written a part.
      if (report.problem) await truncate(this.#path(id, "txt"));
      const upload: Upload = {
        facts: {
          id,
          name,
          ...report,
          ...!report.problem && { size },
          ...images && { images: await this.#keepImages(id, images) },
        },
        bytes,
      };
      await writeFile(this.#path(id, "json"), JSON.stringify(upload), { mode: 0o600 });
      return upload.facts;
    } catch (error) {
      await finished(file).catch(() => {});
      await this.discard(id);
      throw error;
    }
  }

  async #keepImages(id: string, images: ReadImage[]): Promise<ImageFacts[]> {
    for (const [at, { base64 }] of images.entries()) {
      await writeFile(this.#path(id, `${at}.image`), base64, { encoding: "base64", mode: 0o600 });
    }
    return images.map(({ base64: _, ...facts }) => facts);
  }

  #path(id: string, kind: "txt" | "json" | `${number}.image`): string {
    return join(this.#folder, `${checked(id)}.${kind}`);
  }

  async #upload(id: string): Promise<Upload> {
    const json = await readFile(this.#path(id, "json"), "utf8").catch(ifMissing);
    if (!json) throw unknownUpload();
    try {
      return JSON.parse(json);
    } catch {
      throw new Refusal(
        "unavailable",
        `${this.#path(id, "json")} is damaged. Attach the file again.`,
      );
    }
  }
}

function refuseUnread(documents: DocumentFacts[], remedy: string): void {
  const causes = documents.filter(({ problem }) => problem)
    .map(({ name, problem }) => `${name} could not be read: ${problem}`);
  if (causes.length) throw new Refusal("invalid", `${causes.join(" ")} ${remedy}`);
}

const unknownUpload = (): Refusal =>
  new Refusal("not-found", "An attachment has expired or was already used. Attach it again.");

function checked(id: string): string {
  if (!ID.test(id)) throw unknownUpload();
  return id;
}

/** One line without folders. A long name keeps its end, where the extension is. */
function cleanName(name: string): string {
  const base = normalize(name.replace(/^.*[\\/]/s, "").toWellFormed(), "NFC");
  const line = base.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ").trim();
  return [...line].slice(-200).join("") || "untitled";
}

/** Members cite a document by its name, so a second `notes.txt` becomes `notes (2).txt`. */
function takeName(name: string, taken: Set<string>): string {
  let free = name;
  for (let count = 2; taken.has(free.toLowerCase()); count++) {
    free = name.replace(/(?<=.)(\.[^.]*)?$/, ` (${count})$1`);
  }
  taken.add(free.toLowerCase());
  return free;
}
