// What the server, the command line and the web app agree on about other devices.
import { normalize } from "../lib/unicode.ts";

/** Crockford's base 32, which has no letter that can be taken for a digit. */
export const CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/** 60 bits. They can be guessed at only through the server, which slows wrong tries. */
export const SECRET_LENGTH = 12;
/** 96 bits of the certificate's fingerprint. */
export const PIN_LENGTH = 24;

export const pinOf = (fingerprint: string): string =>
  fingerprint.replaceAll(":", "").slice(0, PIN_LENGTH);

/** A pairing code is its secret and then, over HTTPS, its pin. A browser needs only the secret. */
export const writeCode = (secret: string, pin = ""): string =>
  (secret + pin).replace(/.{4}(?=.)/g, "$&-");

/** However it was typed. */
export function readCode(typed: string): { secret: string; pin: string } {
  const plain = normalize(typed, "NFKC").toUpperCase().replace(/[^0-9A-Z]/g, "")
    .replaceAll("O", "0").replace(/[IL]/g, "1");
  return { secret: plain.slice(0, SECRET_LENGTH), pin: plain.slice(SECRET_LENGTH) };
}

export const shortCode = (code: string): string => writeCode(readCode(code).secret);

/** The code is in the fragment, which a browser sends to nobody. */
export const pairingLink = (url: string, code: string): string =>
  `${url}/pair#code=${shortCode(code)}`;

export const pairingCommand = (url: string, code: string): string =>
  `MOOT_URL=${url} moot pair --code ${code}`;

export const isLoopback = (hostname: string): boolean =>
  ["127.0.0.1", "localhost", "[::1]"].includes(hostname);
