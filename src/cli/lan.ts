// The flags that switch LAN access on, and the words that show it.
import { resolve } from "node:path";
import { pairingCommand, pairingLink, shortCode } from "../contract/lan.ts";
import type { LanRequest } from "../server/lan/options.ts";
import type { LanState } from "../server/routes/devices.ts";
import type { Flags, Values } from "./command.ts";
import { bold, code as escape, table } from "./terminal.ts";

export const LAN_FLAGS = {
  "lan": { help: "Let paired devices on your network in, over HTTPS", negatable: true },
  "lan-port": { value: "N", number: true, help: "Their port (the last one used, else 4311)" },
  "lan-cert": { value: "FILE", help: "Your own PEM certificate, in place of Moot's" },
  "lan-key": { value: "FILE", help: "Its key" },
  "lan-host": { value: "NAME", repeatable: true, help: "Another name that this machine goes by" },
  "lan-http": { help: "LAN access with no encryption, for a trusted tunnel" },
} as const satisfies Flags;

export const ROTATE_FLAG = {
  rotate: { help: "Change the pairing code, and sign every device out" },
} as const satisfies Flags;

/** Any LAN flag switches LAN access on. Without one, no request is made. */
export function lanRequest(flags: Values<typeof LAN_FLAGS>): LanRequest | undefined {
  const options = {
    port: flags["lan-port"],
    cert: flags["lan-cert"] && resolve(flags["lan-cert"]),
    key: flags["lan-key"] && resolve(flags["lan-key"]),
    hosts: flags["lan-host"],
    http: flags["lan-http"],
  };
  if (flags.lan === false) return { on: false };
  if (Object.values(options).some((value) => value !== undefined)) return { on: true, options };
  return flags.lan ? { on: true } : undefined;
}

/** White on black whatever the terminal's colours, as a reader may refuse an inverted code. */
async function qrCode(link: string): Promise<string> {
  const { renderUnicodeCompact } = await import("uqr");
  return renderUnicodeCompact(link, { border: 2 })
    .replace(/.+/g, (row) => `  ${escape("40m")}${escape("97m")}${row}${escape("0m")}`);
}

export async function lanText({ on, urls, code, fingerprint }: LanState): Promise<string> {
  if (!on) return "LAN access is off. Switch it on with `moot pair --lan`.";
  if (!code) return "LAN access is on. Only the server's own machine is shown the pairing code.";
  const [url] = urls;
  const facts = table([
    ...urls.map((each, at) => [at ? "" : "Address", each]),
    ["Code", bold(shortCode(code))],
    ["Certificate", fingerprint ? `SHA-256 ${fingerprint}` : "None: traffic is not encrypted"],
  ], "  ");
  if (!url) return `LAN access is on, but this machine is on no network.\n\n${facts}`;
  return [
    "LAN access is on. Scan this, or open the address and type the code.\n" +
    "It pairs one device: for the next, run `moot pair` again.",
    await qrCode(pairingLink(url, code)),
    facts,
    `For a command line on another machine:\n\n  ${pairingCommand(url, code)}`,
  ].join("\n\n");
}
