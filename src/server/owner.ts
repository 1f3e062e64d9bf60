import { join } from "node:path";
import { ifMissing } from "../lib/errors.ts";
import { addOwnSecret } from "../security/secrets/own_secrets.ts";
import { replaceFile } from "../store/files.ts";
import { hashOf, newSecret } from "./secrets.ts";

const TICKET_MS = 2 * 60_000;
/** What is left of a truncated one could be guessed. */
const WHOLE_TOKEN = /^[!-~]{43,}$/;

/** The owner's credential, and the tickets that stand in for it. */
export class Owner {
  #tickets = new Set<string>();

  private constructor(readonly token: string) {}

  /** The credential outlives the server, so a browser stays signed in. */
  static async load(dataDir: string): Promise<Owner> {
    const path = join(dataDir, "token");
    const kept = (await Deno.readTextFile(path).catch(ifMissing))?.trim();
    if (kept && WHOLE_TOKEN.test(kept)) return new Owner(kept);
    if (kept) console.error(`${path} is damaged, and is replaced. Sign in again with "moot open".`);
    const token = newSecret();
    await replaceFile(path, token);
    addOwnSecret(token, "Moot's credential");
    return new Owner(token);
  }

  /** Good for one request. It stands in for the credential where other users can read it: in argv. */
  newTicket(): string {
    const ticket = newSecret();
    this.#tickets.add(hashOf(ticket));
    Deno.unrefTimer(setTimeout(() => this.#tickets.delete(hashOf(ticket)), TICKET_MS));
    return ticket;
  }

  accepts(secret: string): boolean {
    const hash = hashOf(secret);
    return hash === hashOf(this.token) || this.#tickets.delete(hash);
  }
}
