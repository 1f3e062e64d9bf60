// Lays a proof's files into a copy of the code. A model wrote their paths.
import { lstat, mkdir, writeFile } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { ifMissing } from "../../lib/errors.ts";
import { quoted } from "../../lib/text.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Proof } from "../../rules/review/events.ts";
import { removeTree } from "../write/checkout.ts";

const MOST = { files: 50, characters: 1_000_000, command: 20_000 };

const refusal = (path: string, problem: string): Refusal =>
  new Refusal("invalid", `Its file ${quoted(path)} ${problem}.`);

function namesOf(path: string): string[] {
  const names = path.split("/").filter((name) => name && name !== ".");
  if (isAbsolute(path) || names.includes("..")) throw refusal(path, "is outside the folder");
  // Some file systems ignore case and invisible characters.
  const isGit = (name: string) => /^\.git$/i.test(name.replace(/\p{Cf}/gu, ""));
  if (names.some(isGit)) throw refusal(path, "is in .git");
  if (!names.length || path.endsWith("/") || /\p{Cc}/u.test(path)) {
    throw refusal(path, "has no usable name");
  }
  return names;
}

/** Refuses what is wrong with a proof whatever the code. */
export function assertWellFormed({ files, command }: Proof): void {
  const characters = files.reduce((sum, { content }) => sum + content.length, 0);
  if (files.length > MOST.files || characters > MOST.characters || command.length > MOST.command) {
    throw new Refusal(
      "too-large",
      `A proof may have ${MOST.files} files, ${MOST.characters} characters in them, ` +
        `and a command of ${MOST.command}.`,
    );
  }
  if (!command.trim() || command.includes("\0")) {
    throw new Refusal("invalid", "It has no command that can be run.");
  }
  for (const { path } of files) namesOf(path);
}

/** With `overwrite`, whatever is in the way goes, as an implementer may have put it there. */
export async function layProofFiles(
  folder: string,
  files: Proof["files"],
  overwrite: boolean,
): Promise<void> {
  for (const { path, content } of files) {
    const names = namesOf(path);
    let place = folder;
    for (const [index, name] of names.entries()) {
      place = join(place, name);
      const isFile = index === names.length - 1;
      const there = await lstat(place).catch(ifMissing);
      if (there?.isDirectory() && !isFile) continue;
      if (there && !overwrite) {
        const problem = isFile ? "exists already" : "is behind a link or a file";
        throw refusal(path, `${problem}, and a proof may only add files`);
      }
      await removeTree(place);
      await (isFile ? writeFile(place, content, { flag: "wx", mode: 0o755 }) : mkdir(place));
    }
  }
}
