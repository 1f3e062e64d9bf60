// What the owner does with connections: look at them, save them, and ask for their models.
import type {
  ConnectionEdit,
  ConnectionInput,
  ConnectionView,
  ModelList,
  Provider,
  SavedConnection,
} from "../contract/connection.ts";
import { FREE_MODEL_LIMITS, isFree } from "../contract/free_models.ts";
import { shellWord } from "../lib/text.ts";
import { isOnThisMachine } from "../members/api/vendors.ts";
import { advice, mootCommand, Refusal } from "../rules/core/refusal.ts";
import { type Connection, providerOf } from "./connection.ts";
import {
  browses,
  endpointOf,
  keyVariableOf,
  lacksKey,
  providerAddress,
  providerLabel,
} from "./endpoint.ts";
import { findModel } from "./model_lists.ts";
import { isCliType } from "./programs.ts";
import type { Roster } from "./roster.ts";
import { connectionRecipient } from "./seating.ts";

export function viewOf(connection: Connection, problem: Refusal | null): ConnectionView {
  const { id, name, type, perspective, model, preset, baseUrl, contextTokens, price } = connection;
  return {
    id,
    name,
    type,
    perspective,
    model: model ?? null,
    preset: preset ?? null,
    baseUrl: baseUrl ?? null,
    contextTokens: contextTokens ?? null,
    effort: connection.effort ?? null,
    images: connection.images ?? null,
    price: price ?? null,
    provider: providerLabel(connection),
    recipient: connectionRecipient(connection),
    browses: browses(connection),
    credential: credentialOf(connection),
    headers: Object.keys(connection.sealedHeaders ?? {}),
    ready: !problem,
    problem: problem?.message ?? null,
    remedies: problem?.remedies,
  };
}

function credentialOf(connection: Connection): ConnectionView["credential"] {
  if (isCliType(connection.type)) return "sign-in";
  if (connection.sealedKey) return "saved";
  return endpointOf(connection).key ? "environment" : "none";
}

export async function listConnections(roster: Roster, fresh: boolean): Promise<ConnectionView[]> {
  return (await roster.survey(fresh)).map(({ connection, problem }) => viewOf(connection, problem));
}

export async function addConnection(roster: Roster, input: ConnectionInput) {
  return await examine(roster, await roster.connections.add(input));
}

export async function editConnection(
  roster: Roster,
  query: string,
  edit: ConnectionEdit,
): Promise<SavedConnection> {
  const before = await roster.connections.find(query);
  const after = await roster.connections.edit(before.id, edit);
  // Naming the same model again overrules a failed test, as it does a model's retirement.
  if (edit.model && edit.model === before.model) await roster.failedTests.clear(after);
  if (edit.contextTokens !== undefined) await roster.learnt.forget(after.id);
  if (edit.images !== undefined) await roster.learnt.forgetSight(after.id);
  const saved = await examine(roster, after);
  if (before.sealedKey && !after.sealedKey && edit.key === undefined) {
    saved.warnings.unshift("The saved key was for the old address, so it has been dropped.");
  }
  const dropped = Object.keys(before.sealedHeaders ?? {}).filter((name) =>
    !after.sealedHeaders?.[name]
  );
  if (dropped.length && providerAddress(after) !== providerAddress(before)) {
    saved.warnings.push(
      `Headers do not follow a new address, so these were dropped: ${dropped.join(", ")}.`,
    );
  }
  return saved;
}

/** Asks the provider for its list, which costs nothing, and notes what that shows. */
async function examine(roster: Roster, connection: Connection): Promise<SavedConnection> {
  const { model } = connection;
  const list = model ? await listFor(roster, connection, model) : undefined;
  const listed = list && findModel(list.models, model, connection);
  const kind = list?.problem?.kind;
  const learnt = {
    wasListed: connection.wasListed || Boolean(listed),
    doubted: kind === "rejected" || kind === "blocked" ||
      kind === "unreachable" && !isOnThisMachine(providerAddress(connection)),
  };
  await roster.connections.note(connection.id, learnt);
  const problem = await roster.readiness.problemOf({ ...connection, ...learnt }, { fresh: false });
  const seeList = mootCommand("models", shellWord(connection.name));
  const unchecked = list?.problem && advice`The model's id could not be checked. ${list.problem}`;
  const trouble = problem ?? unchecked ??
    (model && list && !listed ? advice`${model} is not listed. ${seeList} shows what is.` : null);
  const warnings = [
    trouble?.message,
    listed?.chat === false && `${model} does not look like a model that can hold a conversation.`,
    endpointOf(connection).type === "openrouter" && model && isFree({ id: model }) &&
    FREE_MODEL_LIMITS,
  ].filter((warning) => typeof warning === "string");
  return { ...viewOf(connection, problem), warnings, remedies: trouble?.remedies };
}

async function listFor(roster: Roster, connection: Connection, model: string) {
  // A key that cannot be opened is reported by the readiness check.
  const provider = await providerOf(connection, roster.vault).catch(() => undefined);
  if (!provider || lacksKey(provider)) return undefined;
  const askedAt = Date.now();
  const list = await modelsOf(roster, provider, false);
  const outdated = !list.problem && list.fetchedAt !== null && list.fetchedAt < askedAt &&
    !findModel(list.models, model, provider);
  return outdated ? await modelsOf(roster, provider, true) : list;
}

/** For a saved connection (`like`), a form as it stands, or a bare type. */
export async function listConnectionModels(
  roster: Roster,
  input: ConnectionInput,
  { refresh = false, all = false },
): Promise<ModelList> {
  const draft = await providerOf(await roster.connections.draft(input), roster.vault);
  const provider = await withSavedKey(roster, draft);
  // These providers list their models without a key.
  if (lacksKey(provider) && !/^(openrouter|huggingface)$/.test(endpointOf(provider).type)) {
    const variable = keyVariableOf(provider);
    const how = `Give one${variable ? `, or start Moot with ${variable} set` : ""}.`;
    const cause = `${providerLabel(provider)} lists its models only with a key.`;
    throw new Refusal("missing-key", `${cause} ${how}`, { variable });
  }
  const list = await modelsOf(roster, provider, refresh);
  const { modelFacts } = await roster.prices.table();
  const { type } = endpointOf(provider);
  const models = list.models.filter(({ chat }) => chat || all).map((model) => {
    const { price, contextTokens } = modelFacts(type, model.id);
    return {
      ...model,
      ...!model.price && price && { price },
      ...!model.contextTokens && contextTokens && { contextTokens },
    };
  });
  return { ...list, models };
}

/** Claude Code takes its aliases and any of Anthropic's ids. */
async function modelsOf(roster: Roster, provider: Provider, fresh: boolean): Promise<ModelList> {
  const own = roster.modelLists.list(provider, fresh);
  if (provider.type !== "claude") return await own;
  const vendor = await withSavedKey(roster, { type: "anthropic" });
  const more = lacksKey(vendor) ? [] : (await roster.modelLists.list(vendor, fresh)).models;
  const list = await own;
  const others = more.filter(({ id }) => !findModel(list.models, id, provider));
  return { ...list, models: [...list.models, ...others] };
}

/** A vendor's list may be read with a key that another connection saved for that same vendor. */
async function withSavedKey(roster: Roster, provider: Provider): Promise<Provider> {
  const variable = keyVariableOf(provider);
  if (!variable || !lacksKey(provider)) return provider;
  const holder = (await roster.connections.list())
    .find((connection) => connection.sealedKey && keyVariableOf(connection) === variable);
  if (!holder) return provider;
  const { key, headers } = await providerOf(holder, roster.vault);
  return { ...provider, key, headers: provider.headers ?? headers };
}
