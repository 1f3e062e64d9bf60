// Gathers a project's conventions: its AGENTS.md and the like, and the instructions of .moot.yaml.
import { posix } from "node:path";
import type { Convention, ProjectFile } from "../../rules/core/project_file.ts";
import type { Gate } from "../../security/secrets/gate.ts";
import { pathMatcher, type Withheld } from "../withheld.ts";
import type { ProjectFiles } from "./project_files.ts";

export const CONVENTION_NAMES = ["REVIEW.md", "AGENTS.md", "CLAUDE.md"];
const MOST_BYTES = 1_000_000;
const MOST_LINKS = 5;
/** What the record keeps of one, and of all. */
const MOST_CHARACTERS = { each: 32_000, all: 300_000 };
/** A CLAUDE.md of this one line takes in another file. */
const ONLY_AN_IMPORT = /^\s*@\S+\s*$/;

export interface ConventionsRequest {
  /** Null before the first commit. */
  source: ProjectFiles | null;
  subfolder?: string;
  /** The changed files or, with no change, all that members may read. From the meeting's folder. */
  files: string[];
  isChange: boolean;
  /** Judges a path from the repository's root. */
  withheld: Withheld;
  config?: ProjectFile;
  gate: Gate;
}

/** Before it is gated and cut. `text` is null for a file that could not be read. */
interface Gathered extends Pick<Convention, "path" | "about"> {
  text: string | null;
  files: string[];
}

function nearest(source: ProjectFiles, name: string, folder: string): string | undefined {
  const path = posix.join(folder, name);
  if (source.has(path)) return path;
  return folder === "." ? undefined : nearest(source, name, posix.dirname(folder));
}

/** The file at the end of any links. Null if one leads outside, or to what members may not read. */
async function followed(source: ProjectFiles, start: string, withheld: Withheld) {
  let path = start;
  for (let links = 0; links < MOST_LINKS; links++) {
    if (path.startsWith("../") || withheld(path) || !source.has(path)) return null;
    const stored = await source.read(path, MOST_BYTES);
    if ("problem" in stored) return { path, text: null };
    if ("text" in stored && !ONLY_AN_IMPORT.test(stored.text)) {
      return { path, text: stored.text.trim() };
    }
    const target = "link" in stored ? stored.link : stored.text.trim().slice(1);
    if (posix.isAbsolute(target)) return null;
    path = posix.join(posix.dirname(path), target);
  }
  return null;
}

async function fromFiles({ source, subfolder = ".", files, withheld }: ConventionsRequest) {
  if (!source) return [];
  const byFolder = Map.groupBy(files, (file) => posix.dirname(posix.join(subfolder, file)));
  const served = new Map<string, string[][]>();
  for (const name of CONVENTION_NAMES) {
    for (const [folder, own] of byFolder) {
      const path = nearest(source, name, folder);
      if (path) served.set(path, [...served.get(path) ?? [], own]);
    }
  }
  const depth = (path: string) => path.split("/").length;
  const byText = new Map<string, Gathered>();
  for (const [start, groups] of [...served].sort(([a], [b]) => depth(a) - depth(b))) {
    const file = await followed(source, start, withheld);
    if (!file || file.text === "") continue;
    const key = file.text ?? file.path;
    const earlier = byText.get(key) ?? { ...file, files: [] };
    byText.set(key, { ...earlier, files: [...new Set([...earlier.files, ...groups.flat()])] });
  }
  return [...byText.values()];
}

function fromConfig({ config, subfolder = ".", files, isChange }: ConventionsRequest): Gathered[] {
  if (!config) return [];
  const { name: path, focus, instructions = [] } = config;
  const byPath = instructions.map(({ path: about, text }) => {
    const matches = pathMatcher([about]);
    return {
      path,
      about,
      text,
      files: files.filter((file) => matches(posix.join(subfolder, file))),
    };
  });
  return [
    ...focus ? [{ path, about: "focus", text: focus, files }] : [],
    // An implementer may make the first file that a pattern matches.
    ...byPath.filter((instruction) => instruction.files.length || !isChange),
  ];
}

export async function gatherConventions(request: ConventionsRequest): Promise<Convention[]> {
  const { gate, isChange } = request;
  const gathered: Gathered[] = [...fromConfig(request), ...await fromFiles(request)];
  let left = MOST_CHARACTERS.all;
  return gathered.map(({ text, files, ...named }) => {
    // Cut only now, as the gate would not know part of a key.
    const hidden = gate.hide(text ?? "");
    const kept = hidden.slice(0, Math.min(left, MOST_CHARACTERS.each)).toWellFormed();
    left -= kept.length;
    return {
      ...named,
      text: kept,
      characters: hidden.length,
      ...isChange && files.length < request.files.length && { files },
    };
  });
}
