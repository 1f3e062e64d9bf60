// What this process itself holds: saved keys, credentials in its environment, and what it passes on.
import { createHmac, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute } from "node:path";
import { markerOf } from "../../contract/secret_marks.ts";
import { passedThrough } from "../../host/environment.ts";
import { KnownValues } from "./known_values.ts";
import { isDistinctive } from "./values.ts";

const SECRET_VARIABLE = /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASS|CREDENTIALS?)$/i;

export const ownSecrets = new KnownValues();
let markerKey: string = randomUUID();

/** Local servers take a word such as "not-needed" for a key, and prose may well use it. */
const isStockKey = (value: string): boolean => /^[a-z]{1,10}(-[a-z]{1,8})?$/i.test(value);

export function addOwnSecret(value: string, kind: string): void {
  for (const line of value.split("\n").map((line) => line.trim())) {
    if (line.startsWith("-----") || isStockKey(line)) continue;
    for (const form of [line, encodeURIComponent(line.toWellFormed())]) ownSecrets.add(form, kind);
  }
}

/** A path is left: prompts have to name folders, and what is passed through opens that folder. */
export function addEnvironmentSecrets(): void {
  const passed = passedThrough();
  for (const [name, value] of Object.entries(Deno.env.toObject())) {
    if (isAbsolute(value) && existsSync(value.split(delimiter)[0])) continue;
    const named = SECRET_VARIABLE.test(name);
    const caught = passed.includes(name)
      ? named || value.length >= 8
      : named && isDistinctive(value);
    if (caught) addOwnSecret(value, `value of ${name}`);
  }
}

/** With a key that outlives the process, a resumed meeting gives each secret its old marker. */
export function setMarkerKey(vaultKey: Uint8Array): void {
  markerKey = createHmac("sha256", vaultKey).update("markers").digest("hex");
}

/** Keyed, so that a short password cannot be guessed from its marker. */
export const markerFor = (value: string): string =>
  markerOf(createHmac("sha256", markerKey).update(value).digest("hex"));
