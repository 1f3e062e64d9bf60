// Fetches what the owner named, within limits on size, time and redirects.
import { type IncomingMessage, STATUS_CODES } from "node:http";
import { unescape } from "node:querystring";
import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { refuseOversize } from "../../contract/document_limits.ts";
import { messageOf } from "../../lib/errors.ts";
import type { DocumentSource } from "../../rules/core/document.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { hideWithin } from "../../security/secrets/record.ts";
import { collect } from "../read.ts";
import { recordedAddress, webAddress } from "./addresses.ts";
import { destinationOf, get } from "./request.ts";

const MAX_REDIRECTS = 5;
const SECONDS = 60;
const REDIRECTS = [301, 302, 303, 307, 308];
const SAVE_IT = "Save the page from your browser, and attach the file.";
const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);
/** The reader tells other kinds by their content. */
const EXTENSIONS = new Map([
  ["text/html", "html"],
  ["application/xhtml+xml", "html"],
  ["text/csv", "csv"],
  ["text/markdown", "md"],
  ["message/rfc822", "eml"],
]);

export interface Download {
  name: string;
  file: Blob;
  contentType: string;
  source: DocumentSource;
}

interface Terms {
  /** The caller is not the owner at this machine. */
  publicOnly: boolean;
  signal?: AbortSignal;
  seconds?: number;
}

export async function fetchDocument(
  address: string,
  { publicOnly, signal: caller, seconds = SECONDS }: Terms,
): Promise<Download> {
  const given = webAddress(address);
  const shown = hideWithin(recordedAddress(given));
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, ...caller ? [caller] : []]);
  const timeUp = Promise.withResolvers<never>();
  const late = () => timeUp.reject(new Error(`It took over ${seconds} seconds. ${SAVE_IT}`));
  const timer = setTimeout(late, seconds * 1000);
  try {
    // A race, as looking up a name cannot be aborted.
    return await Promise.race([fetchFrom(given, shown, publicOnly, signal), timeUp.promise]);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("invalid", `${shown} could not be fetched. ${causeOf(error)}`);
  } finally {
    clearTimeout(timer);
    ending.abort();
  }
}

function causeOf(error: unknown): string {
  const first = error instanceof AggregateError ? error.errors[0] : error;
  const code = `${(first as { code?: string }).code}`;
  if (/^(ENOTFOUND|EAI_)/.test(code)) return "No such host was found.";
  if (code === "ECONNREFUSED") return "The connection was refused.";
  if (code === "ECONNRESET" || code.startsWith("Z_")) return "It was cut short or damaged.";
  return messageOf(first);
}

async function fetchFrom(
  given: URL,
  shown: string,
  publicOnly: boolean,
  signal: AbortSignal,
): Promise<Download> {
  const { url, response } = await follow(given, shown, publicOnly, signal);
  const { statusCode = 0, headers } = response;
  if (statusCode !== 200 && statusCode !== 203) {
    const remedy = [401, 403].includes(statusCode) ? ` It may need a sign-in. ${SAVE_IT}` : "";
    const status = `${statusCode} ${STATUS_CODES[statusCode] ?? ""}`.trim();
    throw new Error(`The answer was ${status}.${remedy}`);
  }
  refuseOversize(shown, Number(headers["content-length"]));
  const contentType = headers["content-type"] ?? "";
  const redirectedTo = hideWithin(recordedAddress(url));
  return {
    name: hideWithin(nameFor(url, contentType, headers["content-disposition"])),
    file: await collect(shown, decoded(response)),
    contentType,
    source: {
      url: shown,
      ...redirectedTo !== shown && { redirectedTo },
      fetchedAt: new Date().toISOString(),
    },
  };
}

async function follow(
  given: URL,
  shown: string,
  publicOnly: boolean,
  signal: AbortSignal,
): Promise<{ url: URL; response: IncomingMessage }> {
  let url = given;
  let guarded = publicOnly;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const destination = await destinationOf(url);
    const { reach, addresses } = destination;
    // Where only the proxy knows the owner's host, a move within it is no more than was asked for.
    const asGiven = !publicOnly && !addresses.length && url.hostname === given.hostname;
    if (guarded && reach !== "public" && !asGiven) {
      const kind = addresses.length ? "a private address" : "an address that Moot cannot check";
      throw new Refusal(
        "forbidden",
        publicOnly
          ? `${shown} leads to ${kind}, which only the owner can attach, on Moot's own machine.`
          : `${shown} redirects to ${kind}, ${url.origin}. Attach that itself, if you mean to.`,
      );
    }
    const response = await get(destination, guarded && !asGiven, signal);
    const { statusCode = 0, headers: { location } } = response;
    if (!REDIRECTS.includes(statusCode) || !location) return { url, response };
    response.destroy();
    guarded ||= reach !== "private";
    // Node reads a header as Latin-1, and browsers read this one as UTF-8.
    const escaped = location.replace(
      /[\x80-\xff]/g,
      (byte) => `%${byte.charCodeAt(0).toString(16)}`,
    );
    url = webAddress(escaped, url);
    const { username = "", password = "" } = url.origin === given.origin ? given : {};
    Object.assign(url, { username, password });
  }
  throw new Error(`It redirects more than ${MAX_REDIRECTS} times.`);
}

function decoded(response: IncomingMessage): Readable {
  const coding = response.headers["content-encoding"]?.toLowerCase() || "identity";
  if (coding === "identity") return response;
  const decoder = DECODERS.get(coding);
  if (!decoder) throw new Error(`It is compressed in a way that Moot does not read. ${SAVE_IT}`);
  return pipeline(response, decoder(), () => {}); // Reading the decoder throws the same error.
}

function nameFor(url: URL, contentType: string, disposition = ""): string {
  const offered = disposition.match(/filename\*=utf-8''([^;]+)/i) ??
    disposition.match(/filename="?([^";]+)/i);
  const last = url.pathname.split("/").findLast(Boolean)?.replace(/;.*/, "");
  const name = unescape(offered?.[1] ?? last ?? url.hostname);
  const extension = EXTENSIONS.get(contentType.split(";")[0].trim().toLowerCase());
  return !extension || name.toLowerCase().endsWith(`.${extension}`) ? name : `${name}.${extension}`;
}
