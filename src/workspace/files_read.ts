// Which files a member read whole in one call, through a diff or by opening them.
import picomatch from "picomatch";
import type { ToolResult } from "../members/member.ts";
import { diffSections } from "../rules/review/diff_sections.ts";
import type { Versions } from "./reviewed.ts";
import { SeenLines } from "./seen_lines.ts";

/** More than one tool result has room for. */
const MOST_FILES_IN_A_RESULT = 500;
const MOST_WORDS = 2000;
/** Git's hashes for no file and for an empty one. There is nothing in it to read. */
const NEW_EMPTY_FILE = /^index 0+\.\.e69de29/;

/** The files of a diff whose every changed line was sent, in its first `sentLines`, or returned. */
export function readInDiff(
  { text, files }: { text: string; files: string[] },
  sentLines: number,
  results: ToolResult[],
): string[] {
  const seen = new SeenLines(text);
  seen.mark(0, sentLines);
  for (const result of results) seen.see(result.text);
  const lines = text.split("\n");
  return diffSections(text, files).filter(({ firstLine, lastLine, lines: section }) => {
    if (section.some(({ kind, text }) => kind === "header" && NEW_EMPTY_FILE.test(text))) {
      return true;
    }
    const numbers = Array.from({ length: lastLine - firstLine + 1 }, (_, at) => firstLine + at);
    const changed = numbers.filter((line) => /^[+-]/.test(lines[line - 1]));
    // A rename or a change of mode is only its header.
    return (changed.length ? changed : numbers).every((line) => seen.has(line));
  }).map(({ path }) => path);
}

/** Those of `paths` that a tool was asked for by name, and returned every line of. */
export async function readInFiles(
  paths: string[],
  folder: string,
  versions: Versions,
  results: ToolResult[],
): Promise<string[]> {
  const outputs = new Map<string, string[]>();
  for (const { detail, text } of results) {
    for (const path of paths.filter(namedIn(detail, folder)).slice(0, MOST_FILES_IN_A_RESULT)) {
      outputs.set(path, [...outputs.get(path) ?? [], text]);
    }
  }
  const read: string[] = [];
  for (const [path, texts] of outputs) {
    const content = (await versions(path)).find(Boolean);
    if (!content?.trim()) continue;
    const seen = new SeenLines(content);
    for (const text of texts) seen.see(text);
    if (seen.whole) read.push(path);
  }
  return read;
}

/** Files can have the same lines, so a path or command must also name the file, or a glob for it. */
function namedIn(detail: string, folder: string): (path: string) => boolean {
  const local = detail.replaceAll(`${folder}/`, "");
  const quoted = [...local.matchAll(/"([^"]+)"|'([^']+)'/g)].map((match) => match[1] ?? match[2]);
  const bare = local.split(/(?<!\\)\s|["';|&<>()]/).map((word) => word.replaceAll("\\ ", " "));
  const words = [local, ...quoted, ...bare].filter(Boolean).slice(0, MOST_WORDS)
    .map((word) => word.replace(/^\.\//, ""));
  const folders = ["", ...words.filter((_, at) => words[at - 1] === "cd").map((one) => `${one}/`)];
  const names = folders.flatMap((start) => words.map((word) => (start + word).replace("//", "/")));
  const literal = new Set(names);
  // The limit on stars keeps a pattern from backtracking.
  const globs = names.filter((name) => /^[\w./-]{0,200}(\*[\w./-]{0,50}){1,3}$/.test(name));
  const matchesGlob = picomatch(globs, { dot: true });
  return (path) => literal.has(path) || matchesGlob(path);
}
