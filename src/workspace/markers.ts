// A marker never goes into a file: the value that it stands for is put back, or the write is refused.
import { Buffer } from "node:buffer";
import { constants } from "node:fs";
import { join } from "node:path";
import { markersIn } from "../contract/secret_marks.ts";
import type { Tool } from "../members/member.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { type Gate, withoutNulGaps } from "../security/secrets/gate.ts";
import { decodeSource, encodeLike, isBinary } from "./encodings.ts";
import { locate, openFile, type Reach, readBytes, readText } from "./files.ts";
import { git, gitBytes, type Repo, splitNames } from "./git.ts";

/** A file may have held the text of a marker all along, as a page about Moot would. */
const strayMarker = (text: string, before: string): string | undefined =>
  markersIn(text).find((marker) => !before.includes(marker));

/** For a tool that writes the texts of its input to the file at `path`. */
export function withValuesBack<Input extends { path: string }>(
  tool: Tool<Input>,
  reach: Reach,
  gate: Gate,
): Tool<Input> {
  return {
    ...tool,
    async run(input, signal) {
      if (!markersIn(JSON.stringify(input)).length) return await tool.run(input, signal);
      const before = await readText(locate(reach, input.path)).catch(() => "");
      gate.hideFile(before);
      const restored = Object.fromEntries(
        Object.entries(input).map(([name, text]) => [name, gate.restore(text)]),
      );
      const stray = strayMarker(JSON.stringify(restored), before);
      if (!stray) return await tool.run({ ...restored, path: input.path } as Input, signal);
      throw new Error(
        `${stray} stands for a secret from no file that you have read, so nothing was written. ` +
          "Have the code take the value from its environment.",
      );
    },
  };
}

/** Mends the files that a command or a coding CLI wrote. Returns whether they need staging again. */
export async function restoreStaged(checkout: Repo, base: string, gate: Gate): Promise<boolean> {
  const staged = ["diff", "--cached", "--name-only", "--no-renames", "--no-relative", "-z"];
  const changed = async (filter: string) =>
    splitNames(await git(checkout, [...staged, `--diff-filter=${filter}`, base, "--"]));
  const marked = new Map<string, Uint8Array>();
  for (const path of await changed("d")) {
    const bytes = await readBytes(join(checkout.root, path)).catch(() => new Uint8Array());
    const ascii = withoutNulGaps(Buffer.from(bytes).toString("latin1"));
    if (markersIn(ascii).length) marked.set(path, bytes);
  }
  if (!marked.size) return false;
  const committed = async (path: string) =>
    await decodeSource(
      await gitBytes(checkout, ["cat-file", "blob", `${base}:${path}`]) ?? new Uint8Array(),
    );
  // A secret may have moved from any file that changed.
  for (const path of await changed("a")) gate.hideFile(await committed(path));
  for (const [path, bytes] of marked) {
    const written = await decodeSource(bytes);
    const text = await isBinary(bytes) ? written : gate.restore(written);
    const stray = strayMarker(text, await committed(path));
    if (stray) {
      const name = JSON.stringify(path);
      throw new Refusal(
        "conflict",
        `The implementer wrote ${stray} in ${name}. That stands for a secret whose value Moot ` +
          "cannot put back, so nothing was committed. Resume with a note to remove it.",
      );
    }
    const mended = await encodeLike(bytes, text);
    await using file = await openFile(join(checkout.root, path), constants.O_WRONLY);
    await file.truncate();
    await file.writeFile(mended);
  }
  return true;
}
