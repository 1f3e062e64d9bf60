import type { X509Certificate } from "node:crypto";
import { join } from "node:path";
import { ifMissing, messageOf } from "../../lib/errors.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { replaceFile } from "../../store/files.ts";
import { ownAddresses, ownNames } from "./addresses.ts";

const DAY_MS = 24 * 60 * 60_000;
/** Apple's systems refuse a certificate that lasts over 825 days. */
const LIFE_MS = 820 * DAY_MS;
const RENEW_WITHIN_MS = 30 * DAY_MS;

export interface Certificate {
  cert: string;
  key: string;
  facts: X509Certificate;
}

function checked(cert: string, key: string, validUntil: number): Certificate {
  const { X509Certificate, createPrivateKey } = process.getBuiltinModule("node:crypto");
  const facts = new X509Certificate(cert);
  if (!facts.checkPrivateKey(createPrivateKey(key))) throw new Error("the key is another's");
  if (Date.parse(facts.validTo) < validUntil) throw new Error(`it expired on ${facts.validTo}`);
  return { cert, key, facts };
}

export async function ownersCertificate(certFile: string, keyFile: string): Promise<Certificate> {
  try {
    return checked(await Deno.readTextFile(certFile), await Deno.readTextFile(keyFile), Date.now());
  } catch (error) {
    throw new Refusal(
      "invalid",
      `The certificate ${certFile} cannot be used: ${messageOf(error)}. ` +
        "Give a PEM certificate and its unencrypted key.",
    );
  }
}

/** Kept when the machine's address changes, since devices know it by its fingerprint. */
export async function mootsCertificate(dataDir: string): Promise<Certificate> {
  const path = join(dataDir, "lan.pem");
  const kept = await Deno.readTextFile(path).catch(ifMissing) ?? "";
  const inOneFile = (pem: string) => {
    const [cert, key] = pem.split(/(?<=END CERTIFICATE-----\n)/);
    return checked(cert, key, Date.now() + RENEW_WITHIN_MS);
  };
  try {
    return inOneFile(kept);
  } catch {
    if (kept) {
      console.error(`${path} is damaged or expiring, and is replaced. Pair command lines again.`);
    }
    const made = await newCertificate();
    await replaceFile(path, made);
    return inOneFile(made);
  }
}

async function newCertificate(): Promise<string> {
  const { generate } = await import("selfsigned");
  const altNames = [
    ...["localhost", ...ownNames()].filter((name) => /^[a-z\d.-]+$/.test(name))
      .map((value) => ({ type: 2 as const, value })),
    ...["127.0.0.1", ...ownAddresses()].map((ip) => ({ type: 7 as const, ip })),
  ];
  const made = await generate([{ name: "commonName", value: "Moot" }], {
    keyType: "ec",
    algorithm: "sha256",
    notBeforeDate: new Date(Date.now() - DAY_MS), // For a device whose clock is behind.
    notAfterDate: new Date(Date.now() + LIFE_MS),
    extensions: [
      // Not an authority: a device that trusts it trusts nothing else by it.
      { name: "basicConstraints", cA: false },
      { name: "extKeyUsage", serverAuth: true },
      { name: "subjectAltName", altNames },
    ],
  });
  return `${made.cert.trim()}\n${made.private}`;
}
