import { sha256 } from "../host/hash.ts";

export const newSecret = (): string =>
  crypto.getRandomValues(new Uint8Array(32)).toBase64({ alphabet: "base64url", omitPadding: true });

/** Secrets are compared by their hash, so that timing tells nothing of them. */
export const hashOf = sha256;
