// The server that MOOT_URL names, and this device's pairing with it.
import { type Client, connect, read } from "../client/client.ts";
import { PIN_LENGTH, pinOf, readCode, SECRET_LENGTH } from "../contract/lan.ts";
import { ifMissing } from "../lib/errors.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { hashOf } from "../server/secrets.ts";
import { makeFolder, replaceFile } from "../store/files.ts";
import { shownCertificate, transport } from "./remote_transport.ts";

interface Pairing {
  token: string;
  /** A hash of the pairing code, so that a script which always gives --code pairs only once. */
  codeHash: string;
  certificate?: string;
}

/** The certificate to pin. One that an authority signed is not pinned, as it is renewed often. */
async function certificateFor(url: URL, pin: string): Promise<string | undefined> {
  if (!pin) return;
  if (url.protocol !== "https:") {
    throw new Refusal("invalid", "That code is for HTTPS. Start MOOT_URL with https://.");
  }
  const shown = await shownCertificate(url);
  if (pinOf(shown.fingerprint256) !== pin) {
    throw new Refusal(
      "forbidden",
      `Nothing was sent: the certificate at ${url.origin} is not the one that the code names. Check the address and the code.`,
    );
  }
  return shown.subject === shown.issuer ? shown.toString() : undefined;
}

async function pair(url: URL, secret: string, pin: string): Promise<Omit<Pairing, "codeHash">> {
  if (secret.length < SECRET_LENGTH || ![0, PIN_LENGTH].includes(pin.length)) {
    throw new Refusal("invalid", "That is not a whole pairing code. Copy it from `moot pair`.");
  }
  const certificate = await certificateFor(url, pin);
  const json = { code: secret, name: `Command line on ${Deno.hostname()}` };
  const { token } = await read(
    connect(url.origin, "", transport(certificate)).pair.$post({ json }),
  );
  return { token, certificate };
}

async function keptPairing(path: string): Promise<Pairing | undefined> {
  const kept = await Deno.readTextFile(path).catch(ifMissing);
  try {
    return kept ? JSON.parse(kept) : undefined;
  } catch {
    throw new Refusal("unavailable", `${path} is damaged. Delete it, and pair again with --code.`);
  }
}

/** Pairs first, if `code` is a new one. */
export async function connectRemote(
  dataDir: string,
  url: URL,
  code?: string,
): Promise<{ client: Client; token: string }> {
  const path = `${dataDir}/remotes/${hashOf(url.origin)}.json`;
  let pairing = await keptPairing(path);
  if (code !== undefined) {
    const { secret, pin } = readCode(code);
    const codeHash = hashOf(secret + pin);
    if (codeHash !== pairing?.codeHash) {
      pairing = { ...await pair(url, secret, pin), codeHash };
      await makeFolder(`${dataDir}/remotes`);
      await replaceFile(path, JSON.stringify(pairing));
    }
  }
  if (!pairing) {
    throw new Refusal(
      "unauthorized",
      `This device is not paired with ${url.origin} (MOOT_URL). Add --code, with the code that \`moot pair --lan\` shows there.`,
    );
  }
  const { token, certificate } = pairing;
  return { client: connect(url.origin, token, transport(certificate)), token };
}
