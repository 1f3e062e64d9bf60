import { stat } from "node:fs/promises";
import which from "which";
import * as z from "zod";
import { minimalEnvironment } from "../../host/environment.ts";
import { type ProcessOptions, runProcess } from "../../host/process.ts";
import type { Tool } from "../../members/member.ts";
import type { Gate } from "../../security/secrets/gate.ts";
import { locate, type Reach, readText } from "../files.ts";
import { relativePath } from "../paths.ts";
import { filesBelow, globMatcher } from "./read.ts";

const MAX_HITS = 100;
const SHOWN_CHARACTERS = 200;

const Search = z.object({
  pattern: z.string().min(1),
  path: z.string().nullish().describe("A folder or file; the whole workspace by default"),
  glob: z.string().nullish().describe("Only files that match, such as *.ts"),
});

interface Hit {
  path: string;
  line: number;
  text: string;
}

/** Calls `found` with each matching line until it returns false. */
type Engine = (
  reach: Reach,
  query: { pattern: string; start: string; glob: string | null },
  found: (hit: Hit) => boolean,
  signal: AbortSignal,
) => Promise<void>;

/** The fields of ripgrep's `match` message. `text` is absent where the bytes are not UTF-8. */
interface Match {
  path: { text?: string };
  lines: { text?: string };
  line_number: number;
}

/** Calls `found` with each match until it returns false. */
async function runRipgrep(
  args: string[],
  options: Pick<ProcessOptions, "cwd" | "stdin"> & { signal: AbortSignal },
  found: (match: Match) => boolean,
): Promise<void> {
  const enough = new AbortController();
  let partial = "";
  const result = await runProcess({
    ...options,
    command: "rg",
    args: ["--json", "--no-config", "--no-messages", ...args],
    env: minimalEnvironment(),
    signal: AbortSignal.any([options.signal, enough.signal]),
    keep: 1000,
    onStdout(text) {
      const lines = text.split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() ?? "";
      for (const line of lines.filter((line) => line.startsWith('{"type":"match"'))) {
        if (!found(JSON.parse(line).data)) enough.abort();
      }
    },
  });
  if (result.code > 1 && !result.stopped && result.stderr) throw new Error(result.stderr.trim());
}

/** Files that members see otherwise than ripgrep does are searched as `readText` gives them. */
const ripgrep: Engine = async (reach, { pattern, start, glob }, found, signal) => {
  const scope = [...glob ? [`--glob=${glob}`] : [], "--no-ignore-dot", "--hidden", "--glob=!.git"];
  const query = ["--smart-case", "--regexp", pattern, "--"];
  const options = { cwd: reach.folder, signal };
  const apart = new Set(await notUtf8(scope, start, options));
  let wanted = true;
  await runRipgrep([...scope, ...query, start], options, ({ path, lines, line_number }) => {
    if (path.text?.endsWith(".ipynb")) apart.add(path.text);
    if (!path.text || apart.has(path.text)) return true;
    return wanted = found({ path: path.text, line: line_number, text: lines.text ?? "" });
  });
  if (!wanted) return;
  // One run for them all: a project in a legacy encoding has thousands.
  const parts: { path: string; text: string; linesBefore: number }[] = [];
  let linesBefore = 0;
  for (const path of apart) {
    signal.throwIfAborted();
    const text = canOpen(reach, path) && await readText(path).catch(() => "");
    if (!text) continue;
    parts.push({ path, text, linesBefore });
    linesBefore += text.split("\n").length;
  }
  if (!parts.length) return;
  const stdin = parts.map(({ text }) => text).join("\n");
  await runRipgrep(["--text", ...query, "-"], { ...options, stdin }, ({ lines, line_number }) => {
    const part = parts.findLast((one) => one.linesBefore < line_number) ?? parts[0];
    return found({ path: part.path, line: line_number - part.linesBefore, text: lines.text ?? "" });
  });
};

/** The files that have a line with a NUL in it, or with bytes that are not UTF-8. */
async function notUtf8(
  scope: string[],
  start: string,
  options: Pick<ProcessOptions, "cwd" | "signal">,
): Promise<string[]> {
  const listing = ["--no-config", "--files-with-matches", "--null", "--text", "--invert-match"];
  const args = [...listing, ...scope, "--regexp", "^[^\\x00]*$", "--", start];
  const { stdout } = await runProcess({
    ...options,
    command: "rg",
    args,
    env: minimalEnvironment(),
  });
  return stdout.split("\0").filter(Boolean);
}

/** Takes the pattern literally: a model's regular expression could stall the whole server. */
const plainText: Engine = async (reach, { pattern, start, glob }, found, signal) => {
  const wanted = globMatcher(glob ?? "**");
  const fold = (text: string) => pattern === pattern.toLowerCase() ? text.toLowerCase() : text;
  for (const path of (await stat(start)).isFile() ? [start] : await filesBelow(reach, start)) {
    signal.throwIfAborted();
    if (!wanted(relativePath(reach.folder, path))) continue;
    const lines = (await readText(path).catch(() => "")).split("\n");
    for (const [index, text] of lines.entries()) {
      if (fold(text).includes(pattern) && !found({ path, line: index + 1, text })) return;
    }
  }
};

function canOpen(reach: Reach, path: string): boolean {
  try {
    return Boolean(locate(reach, path));
  } catch {
    return false;
  }
}

export function search(reach: Reach, gate: Gate): Tool<z.infer<typeof Search>> {
  const [engine, kind] = which.sync("rg", { nothrow: true })
    ? [ripgrep, "a regular expression, as ripgrep does, skipping git-ignored files"]
    : [plainText, "plain text (not a regular expression)"];
  return {
    name: "search",
    description: `Finds lines that match ${kind}. A pattern in lower case matches any case.`,
    input: Search,
    detail: ({ pattern }) => pattern,
    async run({ pattern, path, glob }, signal) {
      const start = locate(reach, path || ".");
      await stat(start);
      const hits: Hit[] = [];
      // Withheld files' hits are dropped before they are counted, so the count tells nothing.
      await engine(reach, { pattern, start, glob: glob || null }, (hit) => {
        const path = relativePath(reach.folder, hit.path);
        if (hits.length <= MAX_HITS && canOpen(reach, hit.path)) {
          hits.push({ ...hit, path, text: gate.hideFile(hit.text) });
        }
        return hits.length <= MAX_HITS;
      }, signal);
      return describe(hits);
    },
  };
}

function describe(hits: Hit[]): string {
  const lines = hits.slice(0, MAX_HITS)
    .sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line)
    .map(({ path, line, text }) => `${path}:${line}:${text.trim().slice(0, SHOWN_CHARACTERS)}`);
  if (hits.length > MAX_HITS) lines.push("[There are more. Narrow the pattern or the path.]");
  return lines.join("\n") || "No matches.";
}
