import { ifMissing } from "../lib/errors.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { setMarkerKey } from "../security/secrets/own_secrets.ts";
import { replaceFile } from "./files.ts";

const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const random = (length: number) => crypto.getRandomValues(new Uint8Array(length));

/** Encrypts secrets under a key that lives in a file of its own, apart from what it protects. */
export class Vault {
  private constructor(private key: CryptoKey) {}

  static async load(path: string): Promise<Vault> {
    const kept = await Deno.readTextFile(path).catch(ifMissing);
    const bytes = kept === undefined
      ? Buffer.from(random(KEY_BYTES))
      : Buffer.from(kept.trim(), "hex");
    if (bytes.length !== KEY_BYTES) {
      throw new Refusal(
        "unavailable",
        `${path} is damaged. Restore it from a backup, or move it elsewhere and save your API keys again.`,
      );
    }
    if (kept === undefined) await replaceFile(path, bytes.toString("hex"));
    setMarkerKey(bytes);
    const uses: KeyUsage[] = ["encrypt", "decrypt"];
    return new Vault(await crypto.subtle.importKey("raw", bytes, "AES-GCM", false, uses));
  }

  async seal(text: string): Promise<string> {
    const iv = random(NONCE_BYTES);
    const sealed = await crypto.subtle.encrypt(
      { name: "AES-GCM", iv },
      this.key,
      Buffer.from(text),
    );
    return Buffer.concat([iv, new Uint8Array(sealed)]).toString("base64");
  }

  async open(sealed: string): Promise<string> {
    const bytes = Buffer.from(sealed, "base64");
    const iv = bytes.subarray(0, NONCE_BYTES);
    const body = bytes.subarray(NONCE_BYTES);
    try {
      return Buffer.from(await crypto.subtle.decrypt({ name: "AES-GCM", iv }, this.key, body))
        .toString();
    } catch {
      throw new Refusal(
        "missing-key",
        "A saved key cannot be decrypted, as vault.key in the data folder has changed. " +
          "Save the key again.",
      );
    }
  }
}
