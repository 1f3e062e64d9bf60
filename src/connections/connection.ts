// A connection as it is stored, and what an edit makes of it.
import * as z from "zod";
import { type ConnectionEdit, Preset, type Provider } from "../contract/connection.ts";
import { azureDeployment } from "../members/api/azure.ts";
import { addressOf } from "../members/api/vendors.ts";
import { EFFORTS } from "../rules/core/levels.ts";
import { advice, Refusal, remedy } from "../rules/core/refusal.ts";
import { ConnectionType, Price } from "../rules/core/seat.ts";
import { addOwnSecret } from "../security/secrets/own_secrets.ts";
import type { Vault } from "../store/vault.ts";
import { endpointOf, providerAddress, providerLabel } from "./endpoint.ts";
import { isCliType } from "./programs.ts";
import { openHeaders, sealHeaders } from "./saved_headers.ts";

export const Connection = z.object({
  id: z.string(),
  name: z.string(),
  type: ConnectionType,
  model: z.string().optional(),
  perspective: z.string(),
  preset: Preset.optional(),
  baseUrl: z.string().optional(),
  sealedKey: z.string().optional(),
  sealedHeaders: z.record(z.string(), z.string()).optional(),
  contextTokens: z.number().optional(),
  effort: z.enum(EFFORTS).optional(),
  images: z.boolean().optional(),
  price: Price.optional(),
  createdAt: z.number(),
  /** The provider listed this model once, so its absence from a later list means retirement. */
  wasListed: z.boolean().optional(),
  /** Something failed last time, so the provider is asked for its list before the next start. */
  doubted: z.boolean().optional(),
});
export type Connection = z.infer<typeof Connection>;

/** Where the connection points, with its saved key and headers. */
export async function providerOf(connection: Connection, vault: Vault): Promise<Provider> {
  const { type, preset, baseUrl, sealedKey, sealedHeaders } = connection;
  const key = sealedKey && await vault.open(sealedKey);
  return { type, preset, baseUrl, key, headers: await openHeaders(sealedHeaders, vault) };
}

export function checkProvider(provider: Provider): void {
  const { type, preset, baseUrl, key, headers } = provider;
  if (isCliType(type) && (baseUrl || key || headers)) {
    const how = "Leave out the key, the headers and the base URL.";
    throw new Refusal("invalid", `${providerLabel(provider)} uses its own sign-in. ${how}`);
  }
  if (preset && type !== "compatible" && type !== "hermes") {
    throw new Refusal("invalid", `A preset goes with the compatible or hermes type, not ${type}.`);
  }
  addressOf(endpointOf(provider));
}

/** The saved key and headers never follow a change of address. */
export async function applyEdit(
  before: Connection,
  { key, headers, ...changes }: ConnectionEdit,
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
  const headerEdit = { changes: headers ?? {}, afresh: Boolean(moved) || headers === null };
  after.sealedHeaders = await sealHeaders(before.sealedHeaders, headerEdit, vault);
  checkProvider({ ...after, headers: after.sealedHeaders });
  after.model ??= azureDeployment(after.baseUrl);
  // An edit that names a model, even the same one, clears `wasListed`, so it no longer counts as retired.
  if (moved || changes.model !== undefined) after.wasListed = false;
  return after;
}

export function checkModel({ type, model }: Connection): void {
  if (model || isCliType(type)) return;
  const how = remedy("edit-connection", ` with --model. \`moot models ${type}\` lists them`);
  throw new Refusal("invalid", advice`Name a model${how}.`);
}
