// Input that is piped to a command which starts a meeting or jury. A program that is slow to write
// looks the same as one that left the pipe open and never will, so the wait for a first byte is
// bounded, and input that comes after it stops the session.
import { refuseOversize } from "../contract/document_limits.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Flags, Values } from "./command.ts";
import type { Context } from "./context.ts";

const WAIT_SECONDS = 5;
const STANDARD_INPUT = ["-", "/dev/stdin"];

/** The extension keeps piped HTML as source. Other formats are known by their content. */
export const PIPED_NAME = "stdin.txt";

export const ATTACH_FLAGS = {
  "attach": {
    value: "SOURCE",
    repeatable: true,
    help: "A file, folder or URL for all to read; - waits for standard input",
  },
  "include": {
    value: "PATH",
    repeatable: true,
    help: "Send this file or attachment as it is, secrets and all",
  },
  "no-stdin": { help: "Leave standard input alone; piped input is otherwise attached" },
} as const satisfies Flags;

export interface Documents {
  paths: string[];
  /** What the owner gave as --include. */
  include: string[];
  piped?: Uint8Array;
  /** Set when standard input stayed silent. True if it then gives something after all. */
  late?: Promise<boolean>;
}

type Chunk = Uint8Array<ArrayBuffer>;
type Reader = ReadableStreamDefaultReader<Chunk>;

const isBlank = (chunk: Chunk): boolean =>
  chunk.every((byte) => byte === 0x20 || (byte >= 0x09 && byte <= 0x0d));

/** Reads on into `chunks`, to the end or to a chunk that `stopsAt`. Says whether it found one. */
async function readInto(
  chunks: Chunk[],
  reader: Reader,
  stopsAt: (chunk: Chunk) => boolean = () => false,
): Promise<boolean> {
  let size = chunks.reduce((sum, { length }) => sum + length, 0);
  while (true) {
    const { done, value } = await reader.read();
    if (done) return false;
    refuseOversize("Standard input", size += value.length);
    chunks.push(value);
    if (stopsAt(value)) return true;
  }
}

function afterWait<T>(promise: Promise<T>): Promise<T | "waiting"> {
  const timeUp = Promise.withResolvers<"waiting">();
  const timer = setTimeout(() => timeUp.resolve("waiting"), WAIT_SECONDS * 1000);
  return Promise.race([promise, timeUp.promise]).finally(() => clearTimeout(timer));
}

async function readPipe(
  context: Context,
  required: boolean,
): Promise<Pick<Documents, "piped" | "late">> {
  const reader = Deno.stdin.readable.getReader();
  const chunks: Chunk[] = [];
  const beginning = readInto(chunks, reader, (chunk) => !isBlank(chunk));
  const begun = await (required ? beginning : afterWait(beginning));
  if (begun === "waiting") {
    context.warn(
      `Standard input gave nothing in ${WAIT_SECONDS} seconds, so nothing is attached from it. ` +
        "Use `--attach -` to wait for it, or --no-stdin not to.",
    );
    return { late: beginning.catch(() => false) };
  }
  if (!begun) {
    if (required) throw new Refusal("invalid", "Standard input is empty, so nothing was started.");
    // No refusal: CI runners and parent programs give an empty pipe to every command.
    context.warn("Standard input is empty, so nothing is attached from it.");
    return {};
  }
  const rest = readInto(chunks, reader);
  if (await afterWait(rest) === "waiting") context.note("Waiting for standard input to end…");
  await rest;
  return { piped: await new Blob(chunks).bytes() };
}

/** A pipe, a socket or a redirected file, as opposed to a terminal or /dev/null. */
async function isRedirected(): Promise<boolean> {
  if (Deno.stdin.isTerminal()) return false;
  const stats = (await import("node:fs")).fstatSync(0);
  return !stats.isCharacterDevice() && !stats.isDirectory();
}

/** The documents that a command was given. `text` is its brief or question, as it was typed. */
export async function documentsFrom(
  context: Context,
  flags: Values<typeof ATTACH_FLAGS>,
  text: string | undefined,
): Promise<Documents> {
  const given = [...new Set(flags.attach)];
  const paths = given.filter((path) => !STANDARD_INPUT.includes(path));
  const required = paths.length < given.length;
  const taken = text === "-" || flags["no-stdin"];
  if (required && taken) {
    throw new Refusal(
      "invalid",
      `\`--attach -\` cannot go with ${
        text === "-" ? "a text of -" : "--no-stdin"
      }. Attach a file.`,
    );
  }
  const reads = required || (!taken && await isRedirected());
  return { paths, include: flags.include ?? [], ...reads && await readPipe(context, required) };
}

/** Whether, before `waiting` ends, input comes that the session was started without. It is then stopped. */
export async function inputCameLate(
  context: Context,
  { late }: Documents,
  id: string,
  waiting: Promise<number>,
): Promise<boolean> {
  if (!late || !await Promise.race([late, waiting.then(() => false)])) return false;
  context.warn(
    `Standard input came after ${id} had started without it, so its result does not count. ` +
      "Run the command again with `--attach -`.",
  );
  // The session may have closed meanwhile, and then cannot be stopped.
  await (await context.api()).meetings[":id"].stop.$post({ param: { id } }).catch(() => {});
  await waiting;
  return true;
}
