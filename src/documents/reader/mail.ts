// Saved mail, mailboxes, and web pages saved as one file, which are all MIME.
import PostalMime, { type Attachment, decodeWords, type Email } from "postal-mime";
import { type EnclosedFile, readEnclosed, type ReadFile } from "./enclosed.ts";
import { part } from "./parts.ts";
import { byteString, type FileReading, flattened } from "./reading.ts";

const HEADERS = ["from", "to", "cc", "bcc", "date", "subject"];
const LOGO_BYTES = 10_000;
/** The line before each message of a mailbox. */
const SEPARATOR = /(?:^|\n\r?\n)(?=From \S+ +\w{3} \w{3} .{0,40}\d{4}.{0,80}\r?\n)/g;

export async function readMail(file: Uint8Array, readFile: ReadFile): Promise<FileReading> {
  const bytes = await asSent(file);
  const starts = [...byteString(bytes).matchAll(SEPARATOR)].map((it) => it.index + it[0].length);
  const bounds = starts[0] === 0 ? starts : [0];
  const readings: FileReading[] = [];
  for (const [at, start] of bounds.entries()) {
    const mail = await PostalMime.parse(bytes.subarray(start, bounds[at + 1]));
    const attached = await readEnclosed(attachmentsOf(mail), readFile);
    const text = [headersOf(mail), await bodyOf(mail), attached.text].filter(Boolean).join("\n\n");
    readings.push({ text, warnings: attached.warnings });
  }
  const mark = (at: number): string => readings.length > 1 ? `[Message ${at + 1}]\n` : "";
  return {
    text: readings.map(({ text }, at) => mark(at) + text).join("\n\n"),
    warnings: readings.flatMap(({ warnings }) => warnings),
  };
}

/** Undoes an editor's saving, with a byte order mark or blank lines first. */
async function asSent(file: Uint8Array): Promise<Uint8Array> {
  const head = byteString(file.subarray(0, 100));
  if (!/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/.test(head)) return file.subarray(head.search(/\S|$/));
  return new TextEncoder().encode((await part("text")).decodeText(file).trimStart());
}

const headersOf = ({ headers }: Email): string =>
  headers.filter(({ key }) => HEADERS.includes(key))
    .map(({ originalKey, value }) => `${originalKey}: ${flattened(decodeWords(value))}`).join("\n");

/** The HTML first: it keeps tables, and the plain part may only say where to read the mail. */
const bodyOf = async ({ html, text = "" }: Email): Promise<string> =>
  (html && (await part("html")).readHtml(html).text) || text.trim();

/** A larger picture within the body may be a pasted screenshot, so it is named as unread. */
const isDecoration = ({ related, mimeType, content }: Attachment): boolean =>
  !!related && (/^font\/|^text\/css/.test(mimeType) ||
    mimeType.startsWith("image/") && new Blob([content as BlobPart]).size <= LOGO_BYTES);

function attachmentsOf({ attachments }: Email): EnclosedFile[] {
  return attachments.filter((attachment) => !isDecoration(attachment))
    .map(({ filename, mimeType, content }) => ({
      name: filename ?? `unnamed.${mimeType.replace(/^.*\//, "").replace("rfc822", "eml")}`,
      bytes: () => new Blob([content as BlobPart]).bytes(),
    }));
}
