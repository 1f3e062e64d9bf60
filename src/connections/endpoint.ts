// Where a connection's requests go, and which key may go with them.
import type { Provider, ProviderKind } from "../contract/connection.ts";
import {
  addressOf,
  type ApiType,
  type Endpoint,
  isVendorAddress,
  PRESETS,
  recipientOf,
  VENDORS,
} from "../members/api/vendors.ts";
import { isCliType, PROGRAM_LABELS } from "./programs.ts";

const CLI_VENDORS = { codex: "openai", claude: "anthropic" } as const;

/** Hermes calls the vendor whose address it is given, and OpenRouter when it is given none. */
function apiTypeOf({ type, preset, baseUrl }: Provider): ApiType {
  if (isCliType(type)) return CLI_VENDORS[type];
  if (type !== "hermes") return type;
  if (!preset && !baseUrl) return "openrouter";
  const vendors = Object.keys(VENDORS) as ApiType[];
  return vendors.find((type) => isVendorAddress({ type, preset, baseUrl })) ?? "compatible";
}

function keylessEndpoint(provider: Provider): Endpoint {
  return { type: apiTypeOf(provider), preset: provider.preset, baseUrl: provider.baseUrl };
}

/** The variable that may supply the key: there is one only at the vendor's own address. */
export function keyVariableOf(provider: Provider): string | undefined {
  const endpoint = keylessEndpoint(provider);
  return isVendorAddress(endpoint) ? VENDORS[endpoint.type].keyVariable : undefined;
}

/** The API behind a provider, with its own key or else the environment's. */
export function endpointOf(provider: Provider): Endpoint {
  const variable = keyVariableOf(provider);
  const key = provider.key ?? (variable && Deno.env.get(variable)?.trim() || undefined);
  return { ...keylessEndpoint(provider), key, headers: provider.headers };
}

export const providerAddress = (provider: Provider): string => addressOf(keylessEndpoint(provider));

export const providerRecipient = (provider: Provider): string =>
  recipientOf(keylessEndpoint(provider));

/** A gateway may take a header of its own in place of the vendor's key. */
export function lacksKey(provider: Provider): boolean {
  const { type, key, headers } = endpointOf(provider);
  if (headers && !keyVariableOf(provider)) return false;
  return !isCliType(provider.type) && type !== "compatible" && !key;
}

export function providerLabel({ type, preset }: Provider): string {
  if (isCliType(type) || type === "hermes") return PROGRAM_LABELS[type];
  return (preset ? PRESETS[preset] : VENDORS[type]).label;
}

export function browses({ type }: Provider): boolean {
  return isCliType(type) || type !== "hermes" && VENDORS[type].browses;
}

/** A choice in the form that adds a connection. */
export function providerKinds(): ProviderKind[] {
  const programs = Object.entries(PROGRAM_LABELS).map(([type, label]) => ({ type, label }));
  const vendors = Object.entries(VENDORS).map((
    [type, { label, baseUrl, keyPage, keyVariable }],
  ) => (
    {
      type,
      label,
      baseUrl,
      keyPage,
      keyFrom: keyVariable && Deno.env.get(keyVariable) ? keyVariable : undefined,
    }
  ));
  const servers = Object.entries(PRESETS)
    .map(([preset, { label, baseUrl }]) => ({ type: "compatible", preset, label, baseUrl }));
  return [...vendors, ...servers, ...programs] as ProviderKind[];
}
