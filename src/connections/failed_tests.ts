// Tests that showed a connection to be wrongly set up. They hold until it changes or a test passes.
import * as z from "zod";
import type { TestStage } from "../contract/connection.ts";
import { type Fault, Remedies } from "../rules/core/call.ts";
import type { Advice } from "../rules/core/refusal.ts";
import { markerFor } from "../security/secrets/own_secrets.ts";
import type { Store, Table } from "../store/store.ts";
import { type Connection, providerOf } from "./connection.ts";
import { endpointOf, providerAddress } from "./endpoint.ts";

const Failure = z.object({ message: z.string(), remedies: Remedies });

/**
 * Whether the connection itself is at fault: its model, address or key. An outage, a rate limit, an
 * empty account and a poor reply can all end with no change in Moot, so they are not.
 */
export function blamesConnection({ kind, remedies = [] }: Fault, failedAt?: TestStage): boolean {
  const needsEdit = remedies.some(({ action }) => action === "edit-connection");
  return kind === "final" && (failedAt === "reach" || needsEdit);
}

/** Kept by what was sent, so a new name hides no failure, and a draft's counts once it is saved. */
export class FailedTests {
  #failures: Table<Advice>;

  constructor(private store: Store) {
    this.#failures = store.table("failed tests", Failure);
  }

  async of(connection: Connection): Promise<Advice | undefined> {
    return await this.#failures.get(await this.#fingerprint(connection));
  }

  async add(connection: Connection, failure: Advice): Promise<void> {
    await this.#failures.put(await this.#fingerprint(connection), failure);
  }

  async clear(connection: Connection): Promise<void> {
    if (await this.of(connection)) await this.#failures.delete(await this.#fingerprint(connection));
  }

  /** A keyed hash, as it covers the key. One that cannot be decrypted is reported elsewhere. */
  async #fingerprint(connection: Connection): Promise<string> {
    const { type, model, contextTokens, effort } = connection;
    const provider = await providerOf(connection, this.store.vault).catch(() => connection);
    const { key, headers } = endpointOf(provider);
    const sent = [type, providerAddress(provider), model, contextTokens, effort, key, headers];
    return markerFor(JSON.stringify(sent));
  }
}
