// Who a request comes from.
import { join } from "node:path";
import { ifMissing, replaceFile } from "../store/files.ts";

const TICKET_MS = 2 * 60_000;

export interface Caller {
  /** The credential that it should keep. */
  token: string;
}

export const newSecret = (): string =>
  crypto.getRandomValues(new Uint8Array(32)).toBase64({ alphabet: "base64url", omitPadding: true });

/** Credentials are looked up by their hash, so that timing tells nothing of them. */
export const fingerprint = (secret: string): string =>
  process.getBuiltinModule("node:crypto").hash("sha256", secret);

export class Access {
  #tickets = new Set<string>();

  private constructor(readonly ownerToken: string) {}

  /** The owner's credential outlives the server, so a browser stays signed in. */
  static async load(dataDir: string): Promise<Access> {
    const path = join(dataDir, "token");
    const kept = (await Deno.readTextFile(path).catch(ifMissing))?.trim();
    const token = kept || newSecret();
    if (!kept) await replaceFile(path, token);
    return new Access(token);
  }

  /** Good for one request. It stands in for the credential where other users can read it: in argv. */
  newTicket(): string {
    const ticket = newSecret();
    this.#tickets.add(fingerprint(ticket));
    Deno.unrefTimer(setTimeout(() => this.#tickets.delete(fingerprint(ticket)), TICKET_MS));
    return ticket;
  }

  identify(secret: string): Caller | null {
    const hash = fingerprint(secret);
    const isOwner = hash === fingerprint(this.ownerToken) || this.#tickets.delete(hash);
    return isOwner ? { token: this.ownerToken } : null;
  }

  /** Whether a Host header names this server, and not a site whose name was pointed here. */
  answersTo(hostname: string): boolean {
    return ["127.0.0.1", "localhost", "[::1]"].includes(hostname);
  }
}
