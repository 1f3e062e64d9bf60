// A marker never goes into a file: the value that it stands for is put back, or the write is refused.
import { Buffer } from "node:buffer";
import { constants } from "node:fs";
import { join } from "node:path";
import { MARKER, markersIn } from "../contract/secret_marks.ts";
import type { Tool } from "../members/member.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Gate } from "../security/secrets/gate.ts";
import { locate, openFile, type Reach, readBytes, readText } from "./files.ts";
import { git, type Repo, splitNames, tryGit } from "./git.ts";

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
  const staged = [
    "diff",
    "--cached",
    "--name-only",
    "--no-renames",
    "--no-relative",
    "-z",
    "--text",
  ];
  const changed = async (...filter: string[]) =>
    splitNames(await git(checkout, [...staged, ...filter, base, "--"]));
  const marked = await changed("--diff-filter=d", "-Gsecret-withheld-");
  if (!marked.length) return false;
  const committed = async (path: string) =>
    (await tryGit(checkout, ["cat-file", "blob", `${base}:${path}`])).stdout;
  // A secret may have moved from any file that changed.
  for (const path of await changed("--diff-filter=a")) gate.hideFile(await committed(path));
  for (const path of marked) {
    const location = join(checkout.root, path);
    // As Latin-1, the rest of the file keeps its bytes whatever its encoding.
    const text = Buffer.from(await readBytes(location)).toString("latin1")
      .replace(MARKER, (marker) => Buffer.from(gate.restore(marker)).toString("latin1"));
    const stray = strayMarker(text, await committed(path));
    if (stray) {
      throw new Refusal(
        "conflict",
        `The implementer wrote ${stray} in ${
          JSON.stringify(path)
        }. That stands for a secret whose ` +
          "value Moot cannot put back, so nothing was committed. Resume with a note to remove it.",
      );
    }
    await using file = await openFile(location, constants.O_WRONLY);
    await file.truncate();
    await file.writeFile(Buffer.from(text, "latin1"));
  }
  return true;
}
