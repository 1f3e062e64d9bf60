// From a connection to a seat, and from a seat to the member who speaks for it.
import type { ListedModel, Provider, SeatChoice } from "../contract/connection.ts";
import { isOnThisMachine, isVendorAddress, ollamaAddress } from "../members/api/vendors.ts";
import { withEffortFallback } from "../members/effort.ts";
import { familyOf } from "../members/families.ts";
import type { Member } from "../members/member.ts";
import { familyContext, thinkingRoom } from "../members/model_sizes.ts";
import type { ModelFacts } from "../members/prices.ts";
import { isTextOnly } from "../members/sight.ts";
import { THINKING_OUTPUT } from "../rules/core/output.ts";
import type { ConnectionType, Price, Seat } from "../rules/core/seat.ts";
import type { Connection } from "./connection.ts";
import { browses, endpointOf, providerAddress, providerRecipient } from "./endpoint.ts";
import { findModel } from "./model_lists.ts";
import { isCliType } from "./programs.ts";

const UNKNOWN_CONTEXT = 32_768;
/** The smallest context of any model that Codex or Claude Code offers. */
const CLI_CONTEXT = 200_000;
/** No chat model that a vendor now sells has less. */
const VENDOR_CONTEXT = 128_000;
const FREE: Price = { input: 0, cachedInput: 0, cacheWrite: 0, output: 0 };

/** For the seats that Moot fills by itself from one provider. */
export const STARTER_PERSPECTIVES = ["Builder", "Skeptic", "Pragmatist"];

/** Seats for the only connection there is, each with another perspective, its own first. */
export function seatsForOne({ id, perspective: own }: Connection, count: number): SeatChoice[] {
  const perspectives = [...new Set([own, ...STARTER_PERSPECTIVES])].filter(Boolean);
  return perspectives.slice(0, count).map((perspective) => ({ connection: id, perspective }));
}

/** What the record says of a coding CLI that was left to choose its own model. */
const defaultModel = (type: string): string => `${type}-default`;

export const familyOfConnection = ({ type, model = defaultModel(type) }: Connection): string =>
  familyOf(type, model);

/** Ollama passes a model tagged `cloud` on to its own paid service. */
const isOllamaCloud = ({ preset, model = "" }: Connection): boolean =>
  preset === "ollama" && /[:-]cloud$/.test(model);

function runsLocally(connection: Connection): boolean {
  if (!connection.preset || isOllamaCloud(connection)) return false;
  return !connection.sealedKey || isOnThisMachine(providerAddress(connection));
}

/** A guess that is too large costs only a refusal, which gives the true size. */
function guessContext(connection: Connection): number {
  const { type, preset, model = "" } = connection;
  if (isCliType(type)) return CLI_CONTEXT;
  const endpoint = endpointOf(connection);
  // Ollama would set memory aside for the guess, and LM Studio may cut a prompt without a word.
  if (preset || ollamaAddress(endpoint)) return UNKNOWN_CONTEXT;
  const hosted = endpoint.type !== "compatible" || !isOnThisMachine(providerAddress(connection));
  return familyContext(model, hosted) ??
    (isVendorAddress(endpoint) ? VENDOR_CONTEXT : UNKNOWN_CONTEXT);
}

function thinkingSizes(model: string, listed: ListedModel | undefined): Partial<Seat> {
  const outputTokens = thinkingRoom(model) ?? (listed?.thinks && THINKING_OUTPUT);
  return outputTokens ? { outputTokens, thinkingTokens: THINKING_OUTPUT } : {};
}

/** The owner's figures win, then the provider's list, then the price table. */
export function seatForConnection(
  connection: Connection,
  models: ListedModel[],
  subscription: boolean,
  modelFacts: (type: ConnectionType, model: string) => ModelFacts,
): Omit<Seat, "id"> {
  const { type, model } = connection;
  const listed = model ? findModel(models, model, connection) : models[0];
  const facts = modelFacts(endpointOf(connection).type, model ?? listed?.id ?? "");
  const context = connection.contextTokens ?? listed?.contextTokens ?? facts.contextTokens;
  const sees = connection.images ?? listed?.sees ?? !isTextOnly(model ?? "");
  return {
    connectionId: connection.id,
    name: connection.name,
    type,
    model: model ?? defaultModel(type),
    family: familyOfConnection(connection),
    recipient: connectionRecipient(connection),
    perspective: connection.perspective,
    contextTokens: context ?? guessContext(connection),
    ...!context && { contextGuessed: true },
    ...thinkingSizes(model ?? listed?.id ?? "", listed),
    ...connection.effort && { effort: connection.effort },
    maxOutputTokens: listed?.maxOutputTokens ?? facts.maxOutputTokens,
    ...!sees && { maxImages: 0 },
    browses: browses(connection),
    tools: isCliType(type) ? "own" : type === "hermes" ? "none" : "moot",
    price: connection.price ?? (runsLocally(connection) ? FREE : listed?.price ?? facts.price),
    subscription,
  };
}

export const connectionRecipient = (connection: Connection): string =>
  isOllamaCloud(connection) ? "Ollama's cloud" : providerRecipient(connection);

/** The model is the seat's, whatever the connection has become; the key and address are today's. */
export async function memberOf(seat: Omit<Seat, "id">, provider: Provider): Promise<Member> {
  const model = `${seat.type} ${providerAddress(provider)} ${seat.model}`;
  return withEffortFallback(await plainMember(seat, provider), model);
}

async function plainMember(seat: Omit<Seat, "id">, provider: Provider): Promise<Member> {
  const { type, model, contextTokens, price, subscription } = seat;
  if (isCliType(type)) {
    const { cliMember } = await import("../members/cli/mod.ts");
    const chosen = model === defaultModel(type) ? "" : model;
    return cliMember({ type, model: chosen, price, subscription });
  }
  const target = { ...endpointOf(provider), model, contextTokens };
  return type === "hermes"
    ? (await import("../members/hermes/member.ts")).hermesMember(target, price)
    : (await import("../members/api/member.ts")).apiMember(target, price);
}

/** One of each family first, in the given order, then the rest. */
export function variedFirst<T>(items: T[], family: (item: T) => string): T[] {
  const firsts = [...Map.groupBy(items, family).values()].map(([first]) => first);
  return [...new Set([...firsts, ...items])];
}
