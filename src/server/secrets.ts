export const newSecret = (): string =>
  crypto.getRandomValues(new Uint8Array(32)).toBase64({ alphabet: "base64url", omitPadding: true });

/** Secrets are compared by their hash, so that timing tells nothing of them. */
export const hashOf = (secret: string): string =>
  process.getBuiltinModule("node:crypto").hash("sha256", secret);
