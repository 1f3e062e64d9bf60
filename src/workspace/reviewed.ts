// The files as they were reviewed, and the look-up of quotes in them. The owner may go on editing.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Lookup, WorkspaceFacts } from "../rules/core/workspace.ts";
import type { DiffSection } from "../rules/review/diff_sections.ts";
import type { Gate } from "../security/secrets/gate.ts";
import { decodeSource, isBinary } from "./encodings.ts";
import { locate, type Reach, readText } from "./files.ts";
import { findRepo, gitBytes } from "./git.ts";
import { relativePath } from "./paths.ts";
import { type FileFinder, fileFinder } from "./quoted_code.ts";
import { readQuotedPath } from "./quoted_paths.ts";
import type { FileQuote, FoundQuote } from "./workspace.ts";

const SNAPSHOT = "reviewed.json.gz";
const KEPT = { files: 5000, fileBytes: 1_000_000, characters: 20_000_000 };
const MOST_NAMESAKES = 100;
const RENAMED = "rename from ";
const NOT_FOUND: Lookup = { evidence: "not-found", line: null };

/** Keeps the text of files that no commit holds. A deleted or unreadable one is kept as empty. */
export async function keepReviewed(
  meetingFolder: string,
  reach: Reach,
  paths: string[],
  gate: Gate,
): Promise<void> {
  const kept: [string, string][] = [];
  let characters = 0;
  for (const path of paths.slice(0, KEPT.files)) {
    const text = characters < KEPT.characters ? await liveText(reach, path, KEPT.fileBytes) : "";
    characters += text.length;
    kept.push([path, gate.hide(text)]);
  }
  await mkdir(meetingFolder, { recursive: true, mode: 0o700 });
  await writeFile(join(meetingFolder, SNAPSHOT), await promisify(gzip)(JSON.stringify(kept)));
}

async function liveText(reach: Reach, path: string, limit?: number): Promise<string> {
  try {
    return await readText(locate(reach, path), limit);
  } catch {
    return "";
  }
}

/** Gives a file's texts that members may have read, the one under review first. */
export type Versions = (path: string) => Promise<string[]>;

export const liveVersions =
  (reach: Reach): Versions => async (path) => [await liveText(reach, path)];

export async function reviewedVersions(
  meetingFolder: string,
  facts: WorkspaceFacts,
): Promise<(reach: Reach) => Versions> {
  const packed = await readFile(join(meetingFolder, SNAPSHOT)).catch(() => null);
  const kept = new Map<string, string>(packed && JSON.parse(`${await promisify(gunzip)(packed)}`));
  const repo = await findRepo(facts.path);
  let room = KEPT.characters;
  const committed = async (path: string): Promise<string> => {
    if (!repo || !facts.head || /\p{Cc}/u.test(path)) return "";
    const blob = ["cat-file", "blob", `${facts.head}:./${path}`];
    const bytes = await gitBytes(repo, blob, facts.path);
    if (!bytes || await isBinary(bytes)) return "";
    const text = await decodeSource(bytes);
    // A commit never changes, and later replies quote the same files.
    if (!kept.has(path) && text.length <= room) {
      kept.set(path, text);
      room -= text.length;
    }
    return text;
  };
  return (reach) => async (path) => [
    kept.get(path) ?? await committed(path),
    await liveText(reach, path),
  ];
}

/** What quotes are looked up in. All of it should read as members saw it. */
export interface Reviewed {
  reach: Reach;
  /** The owner's folder, which `reach` may be a checkout of. */
  home: string;
  versions: Versions;
  /** The diff that members were given. */
  changes: DiffSection[];
  /** The paths of the folder's files. */
  listFiles(): Promise<string[]>;
}

export async function lookUpAll(quotes: FileQuote[], reviewed: Reviewed): Promise<FoundQuote[]> {
  const files = new ReviewedFiles(reviewed);
  const results: FoundQuote[] = [];
  for (const quote of quotes) results.push(await files.lookUp(quote));
  return results;
}

/** Reads and prepares each file once, however many quotes name it. */
class ReviewedFiles {
  #finders = new Map<string, FileFinder | null>();
  #changes = new Map<string, DiffSection>();
  #all: Promise<string[]> | undefined;

  constructor(private reviewed: Reviewed) {
    for (const section of reviewed.changes) {
      const renamed = section.lines.find(({ kind, text }) =>
        kind !== "header" || text.startsWith(RENAMED)
      );
      if (renamed?.kind === "header") {
        this.#changes.set(renamed.text.slice(RENAMED.length), section);
      }
    }
    for (const section of reviewed.changes) this.#changes.set(section.path, section);
  }

  async lookUp({ file, line, quote }: FileQuote): Promise<FoundQuote> {
    const { reach, home } = this.reviewed;
    const written = readQuotedPath(file, [reach.folder, home]);
    const claimed = line ?? written.line;
    const paths = await this.#meant(written.spellings);
    const matches = paths.flatMap((path) => {
      const found = this.#finders.get(path)?.(quote, claimed);
      return found ? [{ path, found }] : [];
    });
    // Of namesakes that all hold the quote, the change or the line may tell which was meant.
    const changed = matches.filter(({ path }) => this.#changes.has(path));
    const atLine = (changed.length ? changed : matches)
      .filter(({ found }) => found.evidence === "verified");
    const match = [matches, changed, atLine].find(({ length }) => length === 1)?.[0];
    return {
      file: match?.path ?? (paths.length === 1 ? paths[0] : file),
      line: claimed,
      quote,
      found: match?.found ?? NOT_FOUND,
    };
  }

  /** The file at one of these paths or, if there is none, those whose paths end in one. */
  async #meant(spellings: string[]): Promise<string[]> {
    for (const spelling of spellings) {
      const path = await this.#open(spelling);
      if (path) return [path];
    }
    this.#all ??= this.reviewed.listFiles()
      .then((files) => [...new Set([...this.#changes.keys(), ...files])]);
    const endings = spellings.map((spelling) => `/${spelling}`);
    const namesakes = (await this.#all).filter((path) => endings.some((end) => path.endsWith(end)));
    const paths = new Set<string>();
    for (const namesake of namesakes.slice(0, MOST_NAMESAKES)) {
      const path = await this.#open(namesake);
      if (path) paths.add(path);
    }
    return [...paths];
  }

  /** Gives the file's true path, or null if members could read no such file. */
  async #open(spelling: string): Promise<string | null> {
    const named = readablePath(this.reviewed.reach, spelling);
    if (!named) return null;
    const change = this.#changes.get(spelling) ?? this.#changes.get(named);
    const path = change?.path ?? named;
    if (!this.#finders.has(path)) {
      const texts = [...new Set(await this.reviewed.versions(path))];
      const exists = change || texts.some(Boolean);
      this.#finders.set(path, exists ? fileFinder(texts, change?.lines ?? []) : null);
    }
    return this.#finders.get(path) ? path : null;
  }
}

function readablePath(reach: Reach, file: string): string | null {
  try {
    return relativePath(reach.folder, locate({ ...reach, others: [] }, file));
  } catch {
    return null;
  }
}
