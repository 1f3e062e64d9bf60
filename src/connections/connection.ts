// A connection as it is stored, and what an edit makes of it.
import * as z from "zod";
import { type ConnectionEdit, Preset, type Provider } from "../contract/connection.ts";
import { addressOf } from "../members/api/vendors.ts";
import { EFFORTS } from "../rules/core/levels.ts";
import { advice, Refusal, remedy } from "../rules/core/refusal.ts";
import { ConnectionType, Price } from "../rules/core/seat.ts";
import { addOwnSecret } from "../security/secrets/own_secrets.ts";
import type { Vault } from "../store/vault.ts";
import { endpointOf, providerAddress, providerLabel } from "./endpoint.ts";
import { isCliType } from "./programs.ts";

export const Connection = z.object({
  id: z.string(),
  name: z.string(),
  type: ConnectionType,
  model: z.string().optional(),
  perspective: z.string(),
  preset: Preset.optional(),
  baseUrl: z.string().optional(),
  sealedKey: z.string().optional(),
  contextTokens: z.number().optional(),
  effort: z.enum(EFFORTS).optional(),
  price: Price.optional(),
  createdAt: z.number(),
  /** The provider listed this model once, so its absence from a later list means retirement. */
  wasListed: z.boolean().optional(),
  /** Something failed last time, so the provider is asked for its list before the next start. */
  doubted: z.boolean().optional(),
});
export type Connection = z.infer<typeof Connection>;

/** Where the connection points, with its saved key. */
export async function providerOf(connection: Connection, vault: Vault): Promise<Provider> {
  const { type, preset, baseUrl, sealedKey } = connection;
  return { type, preset, baseUrl, key: sealedKey && await vault.open(sealedKey) };
}

export function checkProvider(provider: Provider): void {
  const { type, preset, baseUrl, key } = provider;
  if (isCliType(type) && (baseUrl || key)) {
    const how = "Leave out the key and the base URL.";
    throw new Refusal("invalid", `${providerLabel(provider)} uses its own sign-in. ${how}`);
  }
  if (preset && type !== "compatible" && type !== "hermes") {
    throw new Refusal("invalid", `A preset goes with the compatible or hermes type, not ${type}.`);
  }
  addressOf(endpointOf(provider));
}

/** The saved key never follows a change of address. */
export async function applyEdit(
  before: Connection,
  { key, ...changes }: ConnectionEdit,
  vault: Vault,
): Promise<Connection> {
  if (changes.type && changes.type !== before.type) {
    throw new Refusal("invalid", "A connection's type cannot change. Add a new connection.");
  }
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const after: Connection = {
    ...before,
    ...Object.fromEntries(given.map(([field, value]) => [field, value ?? undefined])),
  };
  after.baseUrl ||= undefined;
  checkProvider({ ...after, key: key ?? undefined });
  const located = before.type !== "compatible" || before.baseUrl || before.preset;
  const moved = located && providerAddress(after) !== providerAddress(before);
  if (key) addOwnSecret(key, "saved key");
  if (moved || key !== undefined) after.sealedKey = key ? await vault.seal(key) : undefined;
  // An edit that names a model, even the same one, clears `wasListed`, so it no longer counts as retired.
  if (moved || changes.model !== undefined) after.wasListed = false;
  return after;
}

export function checkModel({ type, model }: Connection): void {
  if (model || isCliType(type)) return;
  const how = remedy("edit-connection", ` with --model. \`moot models ${type}\` lists them`);
  throw new Refusal("invalid", advice`Name a model${how}.`);
}
