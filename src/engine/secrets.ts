// Tells the secrets gate of saved keys and included attachments, and encrypts patches with secrets.
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Connection } from "../connections/connection.ts";
import { addHeaderSecrets, openHeaders } from "../connections/saved_headers.ts";
import { textPath } from "../documents/attachments.ts";
import { ifMissing } from "../lib/errors.ts";
import type { BaseProceeding } from "../rules/core/proceeding.ts";
import type { Commit } from "../rules/core/workspace.ts";
import type { Gate } from "../security/secrets/gate.ts";
import { addEnvironmentSecrets, addOwnSecret } from "../security/secrets/own_secrets.ts";
import type { Store } from "../store/store.ts";
import type { Vault } from "../store/vault.ts";

export async function addOwnSecrets(store: Store): Promise<void> {
  addEnvironmentSecrets();
  for (const { sealedKey, sealedHeaders } of await store.table("connections", Connection).list()) {
    // A key that cannot be decrypted is reported when its connection is used.
    const key = sealedKey && await store.vault.open(sealedKey).catch(() => "");
    if (key) addOwnSecret(key, "saved key");
    addHeaderSecrets(await openHeaders(sealedHeaders, store.vault).catch(() => undefined));
  }
}

const sealedPath = (patch: string): string => `${patch}.sealed`;

/** A patch must apply, so it cannot take markers. One that holds a secret is encrypted instead. */
export async function sealPatch(
  store: Store,
  id: string,
  commit: Commit,
  gate: Gate,
): Promise<void> {
  const { patchName } = await import("../workspace/write/mod.ts");
  const path = join(store.folder(id), patchName(commit));
  const patch = await readFile(path);
  if (!gate.find(patch.toString()).length) return;
  await writeFile(sealedPath(path), await store.vault.seal(patch.toString("base64")), {
    flush: true,
  });
  await rm(path);
}

export async function readPatch(path: string, vault: Vault): Promise<Uint8Array<ArrayBuffer>> {
  const sealed = await readFile(sealedPath(path), "utf8").catch(ifMissing);
  return new Uint8Array(
    sealed ? Buffer.from(await vault.open(sealed), "base64") : await readFile(path),
  );
}

/** Has the gate let through what the owner's included attachments hold. */
export async function allowIncluded(
  store: Store,
  proceeding: BaseProceeding,
  gate: Gate,
): Promise<void> {
  for (const { id } of proceeding.documents.filter(({ included }) => included)) {
    const path = textPath(store.folder(proceeding.id), id);
    gate.allow(await readFile(path, "utf8").catch(ifMissing) ?? "");
  }
}
