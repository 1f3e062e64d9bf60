// Moot's connections, as providers in the owner's Hermes.
import { addressOf, isApiType } from "../../members/api/vendors.ts";
import { providerEntry } from "../../members/hermes/config.ts";
import type { Connection } from "../roster/connection.ts";
import { endpointOf, keyVariableOf } from "../roster/endpoint.ts";
import { OURS } from "./files.ts";

export interface Registered {
  /** For `hermes --provider`. */
  name: string;
  address: string;
  models: string[];
  /** Where Hermes looks for the key. Moot never hands over one that it has saved. */
  keyVariable: string | null;
  entry: object;
}

type Place = Pick<Connection, "type" | "preset" | "baseUrl" | "model" | "sealedKey">;

function register(places: Place[], taken: Registered[]): Registered {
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
export function providersFor(connections: Connection[]): Registered[] {
  const places: Place[] = connections.filter(({ type }) => type === "hermes" || isApiType(type));
  if (!places.some(({ preset }) => preset === "ollama")) {
    places.push({ type: "compatible", preset: "ollama" });
  }
  const byAddress = Map.groupBy(places, (place) => addressOf(endpointOf(place)));
  return [...byAddress.values()]
    .reduce<Registered[]>((taken, group) => [...taken, register(group, taken)], []);
}
