// Compares a file's text where git's comparison of its bytes would be of no use to a reader.
import { Buffer } from "node:buffer";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Refusal } from "../rules/core/refusal.ts";
import { bytesOf, type ChangedFile } from "./diff_files.ts";
import { decodeSource, isBinary, sourceEncoding, withUnixLines } from "./encodings.ts";
import { gitReason, plainGit, type Repo } from "./git.ts";
import { outputStripper } from "./notebooks.ts";
import { readBytes } from "./open_file.ts";

export interface TextChange {
  /** Tells the reader how the hunks differ from git's own. */
  note: string;
  hunks: string[];
}

/** Null for a binary or UTF-8 file. `hasReturns` is whether git's own hunks had any carriage return. */
export async function decodedChange(
  repo: Repo,
  file: ChangedFile,
  hasReturns: boolean,
): Promise<TextChange | null> {
  const sides: Uint8Array[] = [];
  for (const side of [file.after, file.before]) {
    const bytes = await bytesOf(repo, side);
    if (!bytes || await isBinary(bytes)) return null;
    sides.unshift(bytes);
  }
  const encodings = await Promise.all(sides.map(sourceEncoding));
  if (encodings.every((name) => name === "utf-8")) return null;
  // Two guesses could differ, and show lines as changed that are not.
  if (encodings[0] !== encodings[1] && encodings.every((name) => !name.startsWith("utf-"))) {
    const joint = await sourceEncoding(Buffer.concat([sides[1], Buffer.from("\n"), sides[0]]));
    if (encodings.includes(joint) && sharesText(sides)) encodings.fill(joint);
  }
  const texts = sides.map((bytes, at) => new TextDecoder(encodings[at]).decode(bytes));
  // Git converts the line ends of a working file where it is set to.
  const hunks = await compare(hasReturns ? texts : texts.map(withUnixLines));
  // ASCII alone is valid in any of these encodings but UTF-16.
  const telling = encodings.filter((name, at) => name !== "utf-8" || /[^\0-\x7f]/.test(texts[at]));
  const [first = "utf-8", second] = new Set(telling);
  if (second) return { note: `Encoding: was ${first}, is ${second}.`, hunks };
  return {
    note: `Encoding: ${first}.${hunks.length ? "" : " The bytes differ, and the text does not."}`,
    hunks,
  };
}

/** Whether a line beyond ASCII has the same bytes on both sides, which a conversion would not leave. */
function sharesText(sides: Uint8Array[]): boolean {
  const [before, after] = sides.map((bytes) =>
    new Set(Buffer.from(bytes).toString("latin1").match(/[\x80-\xff]+/g))
  );
  return !before.isDisjointFrom(after);
}

/** Null when a side is no valid notebook, so that its outputs cannot be told from the rest. */
export async function notebookChange(repo: Repo, file: ChangedFile): Promise<TextChange | null> {
  const strip = await outputStripper(repo);
  const texts: string[] = [];
  for (const side of [file.before, file.after]) {
    const bytes = await bytesOf(repo, side);
    const text = bytes && (bytes.length ? strip(await decodeSource(bytes)) : "");
    if (text === null) return null;
    texts.push(text);
  }
  return {
    note: "Notebook: shown without its outputs, which git strips.",
    hunks: await compare(texts),
  };
}

/** For an encrypted file that the owner has included: only the working file is readable. */
export async function decryptedChange(file: string): Promise<TextChange | null> {
  const bytes = await readBytes(file).catch(() => null);
  if (!bytes || await isBinary(bytes)) return null;
  const note = "Git holds the earlier version encrypted, so the whole file is shown as added.";
  return { note, hunks: await compare(["", await decodeSource(bytes)]) };
}

/** By git, as the `diff` library takes quadratic time, on the server's thread, over a rewritten file. */
async function compare([before, after]: string[]): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), "moot-diff-"));
  try {
    await writeFile(join(folder, "a"), before);
    await writeFile(join(folder, "b"), after);
    const flags = ["--no-index", "--text", "--unified=3", "--no-ext-diff", "--no-textconv"];
    // With no repository and no configuration, there is no filter to run.
    const env = {
      GIT_DIR: join(folder, "none"),
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
    };
    const result = await plainGit(["diff", ...flags, "a", "b"], { cwd: folder, env });
    if (result.code > 1) throw new Refusal("conflict", `git diff failed: ${gitReason(result)}`);
    const lines = result.stdout.split("\n").slice(0, -1);
    return lines.slice(lines.findIndex((line) => line.startsWith("@@")));
  } finally {
    await rm(folder, { recursive: true });
  }
}
