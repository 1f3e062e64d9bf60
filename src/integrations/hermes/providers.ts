// Moot's connections, as providers in the owner's Hermes.
import * as z from "zod";
import type { Connection } from "../../connections/connection.ts";
import { endpointOf, keyVariableOf } from "../../connections/endpoint.ts";
import { addressOf, isApiType } from "../../members/api/vendors.ts";
import { providerEntry } from "../../members/hermes/config.ts";
import { OURS } from "./files.ts";

export const Registered = z.object({
  name: z.string().describe("For `hermes --provider`."),
  address: z.string(),
  models: z.array(z.string()),
  keyVariable: z.string().nullable().describe("Where Hermes looks for the key. Moot copies none."),
});
type Provider = z.infer<typeof Registered> & { entry: object };

type Place = Pick<Connection, "type" | "preset" | "baseUrl" | "model" | "sealedKey">;

function register(places: Place[], taken: Provider[]): Provider {
  const [first] = places;
  const endpoint = { ...endpointOf(first), key: undefined };
  const wanted = OURS + (endpoint.preset ?? endpoint.type);
  const earlier = taken.filter(({ name }) => name.replace(/-\d+$/, "") === wanted).length;
  const name = earlier ? `${wanted}-${earlier + 1}` : wanted;
  const ownVariable = `${name.toUpperCase().replaceAll("-", "_")}_KEY`;
  const keyVariable = keyVariableOf(first) ??
    (places.some(({ sealedKey }) => sealedKey) ? ownVariable : undefined);
  const models = [...new Set(places.flatMap(({ model }) => model ?? []))];
  const entry = { ...providerEntry(endpoint, keyVariable), ...models.length && { models } };
  return { name, address: addressOf(endpoint), models, keyVariable: keyVariable ?? null, entry };
}

/** One for each address, and one for a local Ollama in any case. */
export function providersFor(connections: Connection[]): Provider[] {
  const places: Place[] = connections.filter(({ type }) => type === "hermes" || isApiType(type));
  if (!places.some(({ preset }) => preset === "ollama")) {
    places.push({ type: "compatible", preset: "ollama" });
  }
  const byAddress = Map.groupBy(places, (place) => addressOf(endpointOf(place)));
  return [...byAddress.values()]
    .reduce<Provider[]>((taken, group) => [...taken, register(group, taken)], []);
}
