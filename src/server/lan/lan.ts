// LAN access is a listener of its own, so that switching it never disturbs loopback.
import { join } from "node:path";
import { CODE_LETTERS, pinOf, readCode, SECRET_LENGTH, writeCode } from "../../contract/lan.ts";
import { ifMissing } from "../../lib/errors.ts";
import { Queue } from "../../lib/queue.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { replaceFile } from "../../store/files.ts";
import { type Handler, listen, type Listener } from "../listen.ts";
import { hashOf } from "../secrets.ts";
import { ownAddresses, ownNames } from "./addresses.ts";
import { Attempts } from "./attempts.ts";
import { type Certificate, mootsCertificate, ownersCertificate } from "./certificate.ts";
import type { Device, Devices } from "./devices.ts";
import type { LanOptions } from "./options.ts";

const DEFAULT_PORT = 4311;
const RELEASE_PORT_MS = 200;

const switchedOff = (): Refusal => new Refusal("unavailable", "LAN access has been switched off.");

const newCodeSecret = (): string =>
  Array.from(
    crypto.getRandomValues(new Uint8Array(SECRET_LENGTH)),
    (byte) => CODE_LETTERS[byte % CODE_LETTERS.length],
  ).join("");

export class Lan {
  /** Those last used since the server started. */
  options: LanOptions = {};
  #open?: { listener: Listener; certificate?: Certificate };
  #secret = newCodeSecret();
  #attempts = new Attempts();
  #switching = new Queue();

  constructor(private dataDir: string, readonly devices: Devices, private handle: Handler) {}

  get on(): boolean {
    return !!this.#open;
  }

  get fingerprint(): string | null {
    return this.#open?.certificate?.facts.fingerprint256 ?? null;
  }

  get code(): string | null {
    return this.#open ? writeCode(this.#secret, pinOf(this.fingerprint ?? "")) : null;
  }

  get urls(): string[] {
    if (!this.#open) return [];
    const { listener, certificate } = this.#open;
    const hosts = new Set([...this.#givenNames(), ...ownAddresses()]);
    return [...hosts].map((host) =>
      `http${certificate ? "s" : ""}://${host}:${listener.addr.port}`
    );
  }

  answersTo(hostname: string): boolean {
    return [...this.#givenNames(), ...ownNames(), ...ownAddresses()].includes(hostname) ||
      !!this.#open?.certificate?.facts.checkHost(hostname);
  }

  /** By --lan-host, or in the owner's certificate. */
  #givenNames(): string[] {
    const { hosts = [], cert } = this.options;
    const named = cert && this.#open?.certificate?.facts.subjectAltName || "";
    return [...hosts, ...named.toLowerCase().match(/(?<=dns:)[\w.-]+/g) ?? []];
  }

  /** With `options`, a listener that is open already is replaced. */
  switchOn(options?: LanOptions): Promise<void> {
    return this.#switching.run(async () => {
      if (this.#open && !options) return;
      const { http, cert, key, port } = options ??= this.options;
      const certificate = http ? undefined : await (
        cert ? ownersCertificate(cert, key!) : mootsCertificate(this.dataDir)
      );
      await this.#close();
      // A browser's credential belongs to one port, so the port outlives the server.
      const portFile = join(this.dataDir, "lan.port");
      const last = Number(await Deno.readTextFile(portFile).catch(ifMissing)) || DEFAULT_PORT;
      const listener = this.#listen(port ?? last, port === undefined, certificate);
      this.#open = { listener, certificate };
      this.#secret = newCodeSecret();
      this.options = { ...options, port: port === undefined ? undefined : listener.addr.port };
      await replaceFile(portFile, `${listener.addr.port}`).catch(console.error);
    });
  }

  #listen(port: number, orAny: boolean, certificate?: Certificate): Listener {
    const tls = certificate && { cert: certificate.cert, key: certificate.key };
    try {
      const listener: Listener = listen(
        { hostname: "0.0.0.0", port, ...tls },
        // A connection can outlast its listener.
        (request, address) =>
          this.#open?.listener === listener
            ? this.handle(request, address)
            : new Response(null, { status: 503 }),
        "--lan-port",
      );
      return listener;
    } catch (error) {
      if (orAny) return this.#listen(0, false, certificate);
      throw error;
    }
  }

  switchOff(): Promise<void> {
    return this.#switching.run(() => this.#close());
  }

  async #close(): Promise<void> {
    const listener = this.#open?.listener;
    if (!listener) return;
    this.#open = undefined;
    this.devices.cutOff(this.devices.list(), switchedOff());
    // It finishes only after its last answer, which may be to the device that asked for this.
    const moment = new Promise((done) => setTimeout(done, RELEASE_PORT_MS));
    await Promise.race([listener.shutdown(), moment]);
  }

  async pair(code: string, name: string, address: string): Promise<{ id: string; token: string }> {
    if (!this.#open) throw switchedOff();
    this.#attempts.refuseIfTooMany(address, performance.now());
    if (hashOf(readCode(code).secret) === hashOf(this.#secret)) {
      // Before anything is awaited, so that of two requests at once only one gets in.
      this.#secret = newCodeSecret();
      return await this.devices.add(name, address);
    }
    this.#attempts.countWrong(address, performance.now());
    throw new Refusal(
      "unauthorized",
      "That code is wrong, or has been replaced: each pairs one device. `moot pair` on the server's machine shows a fresh one.",
    );
  }

  /** The code changes too, as whoever had those devices may have seen it. */
  signOut(devices: Device[]): Promise<void> {
    this.#secret = newCodeSecret();
    return this.devices.remove(devices);
  }
}
