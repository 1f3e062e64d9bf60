// Reads a folder's files for the secrets that they hold.
import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { describeSecrets } from "../contract/secret_marks.ts";
import { Gate, type Secret, withoutNulGaps } from "../security/secrets/gate.ts";
import { ownSecrets } from "../security/secrets/own_secrets.ts";
import type { Scan } from "./scan.ts";
import { includedBy, type PathRules } from "./withheld.ts";

/** A larger file is read only if it starts as text, and one past `text` is not read at all. */
const MOST_BYTES = { any: 256_000, text: 20_000_000 };
const REMEMBERED_FOLDERS = 6;
const WORK_MS = 20;

/** Paths are relative to the folder. */
export interface FolderSecrets {
  /** The readable files that hold a secret. */
  files: Map<string, Secret[]>;
  /** Text files that are too large to search. */
  unsearched: string[];
  /** Knows all of these secrets and those of the withheld files, and lets the included through. */
  gate: Gate;
}

interface Searched {
  stamp: string;
  secrets: Secret[] | null;
}

/** A meeting searches its folder before each batch of calls, and few files change in between. */
const remembered = new Map<string, Map<string, Searched>>();

function filesRememberedAs(key: string): Map<string, Searched> {
  const files = remembered.get(key) ?? new Map();
  remembered.delete(key);
  remembered.set(key, files);
  for (const old of [...remembered.keys()].slice(0, -REMEMBERED_FOLDERS)) remembered.delete(old);
  return files;
}

function regularFile(path: string): Deno.FileInfo | null {
  try {
    const info = Deno.lstatSync(path);
    return info.isFile ? info : null;
  } catch {
    return null;
  }
}

const buffer = new Uint8Array(MOST_BYTES.any);

/** Null for a text that is too large. What cannot be opened here cannot be opened by a member. */
function textOf(path: string, size: number): string | null {
  try {
    using file = Deno.openSync(path);
    const start = buffer.subarray(0, file.readSync(buffer) ?? 0);
    if (start.length >= size) return withoutNulGaps(legacyHookDecode(start));
    if (legacyHookDecode(start.subarray(0, 8000)).includes("\0")) return "";
    return size > MOST_BYTES.text ? null : legacyHookDecode(Deno.readFileSync(path));
  } catch {
    return "";
  }
}

/** Reading without promises is several times as quick, so the server gets its turn in between. */
async function eachFile(
  folder: string,
  paths: string[],
  use: (path: string, read: () => string | null, info: Deno.FileInfo) => void,
): Promise<void> {
  let pauseAt = performance.now() + WORK_MS;
  for (const path of paths) {
    const location = `${folder}/${path}`;
    const info = regularFile(location);
    if (info) use(path, () => textOf(location, info.size), info);
    if (performance.now() < pauseAt) continue;
    await setImmediate();
    pauseAt = performance.now() + WORK_MS;
  }
}

export async function searchForSecrets(
  folder: string,
  scan: Scan,
  rules: PathRules,
): Promise<FolderSecrets> {
  const gate = new Gate();
  // What is found in a file depends on what the gate has been taught.
  const taught = createHash("sha256").update(`${folder} ${ownSecrets.size}`);
  const included = rules.include.length ? scan.files.filter(includedBy(rules)) : [];
  await eachFile(folder, included, (path, read) => {
    const text = read() ?? "";
    taught.update(path).update(text);
    gate.allow(text);
  });
  await eachFile(folder, scan.withheld, (_, read) => {
    const secrets = gate.secretsIn(read() ?? "");
    taught.update(JSON.stringify(secrets));
    gate.learn(secrets);
  });
  const known = filesRememberedAs(taught.digest("hex"));
  const found: FolderSecrets = { files: new Map(), unsearched: [], gate };
  await eachFile(folder, scan.files, (path, read, { size, ino, mtime, ctime }) => {
    const stamp = `${size} ${ino} ${mtime?.getTime()} ${ctime?.getTime()}`;
    let file = known.get(path);
    if (file?.stamp !== stamp) {
      const text = read();
      known.set(path, file = { stamp, secrets: text === null ? null : gate.secretsIn(text) });
    }
    if (file.secrets?.length) found.files.set(path, file.secrets);
    else if (!file.secrets && !included.includes(path)) found.unsearched.push(path);
  });
  for (const secrets of found.files.values()) gate.learn(secrets);
  return found;
}

/** A line for each file, for the owner. */
export const secretPlaces = ({ files }: FolderSecrets): string[] =>
  [...files].map(([path, secrets]) => describeSecrets(path, secrets)).sort();
