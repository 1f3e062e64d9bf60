// Reads a folder's files for the secrets that they hold.
import { createHash } from "node:crypto";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { describeSecrets } from "../contract/secret_marks.ts";
import { pacer } from "../host/pacer.ts";
import { Gate, type Secret, withoutNulGaps } from "../security/secrets/gate.ts";
import { ownSecrets } from "../security/secrets/own_secrets.ts";
import { decodeSource, HEAD_BYTES, isBinary } from "./encodings.ts";
import { readText } from "./files.ts";
import { readStart } from "./open_file.ts";
import type { Scan } from "./scan.ts";
import { includedBy, type PathRules } from "./withheld.ts";

/** A larger file is read only if it starts as text, and one past `text` is not read at all. */
const MOST_BYTES = { any: 256_000, text: 20_000_000 };
const REMEMBERED_FOLDERS = 6;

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

/** Null for a text that is too large. What cannot be opened here cannot be opened by a member. */
async function secretsInFile(path: string, size: number, gate: Gate): Promise<Secret[] | null> {
  try {
    if (size > MOST_BYTES.any && await isBinary(await readStart(path, HEAD_BYTES))) return [];
    if (size > MOST_BYTES.text) return null;
    const bytes = Deno.readFileSync(path);
    // Detecting an encoding is slow, and this quick reading shows whether there is any secret.
    const secrets = gate.secretsIn(withoutNulGaps(legacyHookDecode(bytes)));
    if (!secrets.length || await isBinary(bytes)) return secrets;
    return gate.secretsIn(await decodeSource(bytes));
  } catch {
    return [];
  }
}

export async function searchForSecrets(
  folder: string,
  scan: Scan,
  rules: PathRules,
  gate: Gate = new Gate(),
): Promise<FolderSecrets> {
  // What is found in a file depends on what the gate has been taught.
  const taught = createHash("sha256").update(`${folder} ${ownSecrets.size}`);
  const pace = pacer();
  const included = new Set(rules.include.length ? scan.files.filter(includedBy(rules)) : []);
  for (const path of included) {
    const text = await readText(`${folder}/${path}`, MOST_BYTES.text).catch(() => "");
    taught.update(path).update(text);
    gate.allow(text);
  }
  for (const path of scan.withheld) {
    await pace();
    const info = regularFile(`${folder}/${path}`);
    const secrets = info && await secretsInFile(`${folder}/${path}`, info.size, gate) || [];
    taught.update(JSON.stringify(secrets));
    gate.learn(secrets);
  }
  const known = filesRememberedAs(taught.digest("hex"));
  const found: FolderSecrets = { files: new Map(), unsearched: [], gate };
  for (const path of scan.files) {
    await pace();
    const info = regularFile(`${folder}/${path}`);
    if (!info) continue;
    const stamp = `${info.size} ${info.ino} ${info.mtime?.getTime()} ${info.ctime?.getTime()}`;
    let file = known.get(path);
    if (file?.stamp !== stamp) {
      file = { stamp, secrets: await secretsInFile(`${folder}/${path}`, info.size, gate) };
      known.set(path, file);
    }
    if (file.secrets?.length) found.files.set(path, file.secrets);
    else if (!file.secrets && !included.has(path)) found.unsearched.push(path);
  }
  for (const secrets of found.files.values()) gate.learn(secrets);
  return found;
}

/** A line for each file, for the owner. */
export const secretPlaces = ({ files }: FolderSecrets): string[] =>
  [...files].map(([path, secrets]) => describeSecrets(path, secrets)).sort();
