// First run: find what is at hand, and make connections of it.
import {
  type Adopted,
  type ListedModel,
  type Offer,
  Preset,
  type Provider,
  type SavedConnection,
} from "../contract/connection.ts";
import { FREE_MODEL_LIMITS, isFree } from "../contract/free_models.ts";
import { type ApiType, PRESETS, VENDORS } from "../members/api/vendors.ts";
import { familyOf } from "../members/families.ts";
import { advice, Refusal } from "../rules/core/refusal.ts";
import { endpointOf, keyVariableOf, providerAddress, providerLabel } from "./endpoint.ts";
import { freeName } from "./lookup.ts";
import { addConnection, editConnection, listConnectionModels } from "./manage.ts";
import type { Roster } from "./roster.ts";
import { STARTER_PERSPECTIVES, variedFirst } from "./seating.ts";

const LOCAL_DEADLINE_MS = 2000;
const FREE_COUNCIL = "Free council";

/** Costly, narrow or short-lived models, which nobody wants chosen for them. */
const UNUSUAL = /^(gpt|o\d).*-pro\b|research|search|realtime|computer|guard|robotics|\bexp\b|nano/i;

/**
 * Vendors whose key is in the environment or among `variables`, and with `local`, the model servers
 * on their usual ports. No vendor is contacted.
 */
export async function discover(
  roster: Roster,
  { local = false, variables = [] as string[] },
): Promise<Offer[]> {
  const used = (await roster.survey(false))
    .filter(({ connection, problem }) => connection.model && problem?.code !== "missing-key")
    .map(({ connection }) => connection);
  const keyed = (Object.keys(VENDORS) as ApiType[]).flatMap((type) => {
    const { label, keyVariable } = VENDORS[type];
    const found = keyVariable && (variables.includes(keyVariable) || endpointOf({ type }).key);
    return found ? [{ provider: { type }, label, source: keyVariable }] : [];
  });
  const servers = local ? await Promise.all(Preset.options.map(localServer)) : [];
  return [...keyed, ...servers.flat()].filter(({ provider }) =>
    !used.some((connection) =>
      connection.type === provider.type && providerAddress(connection) === providerAddress(provider)
    )
  );
}

async function localServer(preset: Preset): Promise<Offer[]> {
  const provider = { type: "compatible", preset } as const;
  const { listModels } = await import("../members/api/model_list.ts");
  const models = await listModels(provider, AbortSignal.timeout(LOCAL_DEADLINE_MS)).catch(() => []);
  const { label, baseUrl } = PRESETS[preset];
  return models.some(({ chat }) => chat) ? [{ provider, label, source: baseUrl }] : [];
}

/**
 * Adds a model of each provider, and from the first as many more as a meeting needs. OpenRouter
 * gives a whole council of free models. A provider that fails does not hold up the others.
 */
export async function adopt(roster: Roster, providers: Provider[]): Promise<Adopted> {
  const adopted: Adopted = { connections: [], council: null, warnings: [] };
  const lists = await Promise.allSettled(providers.map((provider) => choices(roster, provider)));
  const usable = lists.flatMap((list) => list.status === "fulfilled" ? [list.value] : []);
  const failures = lists.flatMap((list) => list.status === "rejected" ? [list.reason] : []);
  const fatal = usable.length ? failures.find((error) => !(error instanceof Refusal)) : failures[0];
  if (fatal) throw fatal;
  adopted.warnings.push(...failures.map(({ message }) => message));

  const ready = (await roster.survey(false)).filter(({ problem }) => !problem).length;
  for (const { provider, models } of usable) {
    const whole = provider.type === "openrouter" || ready + usable.length < 2;
    const added = await addModels(roster, provider, models, whole ? STARTER_PERSPECTIVES : [""]);
    adopted.connections.push(...added);
    if (provider.type !== "openrouter") continue;
    adopted.council = await saveFreeCouncil(roster, added);
    adopted.warnings.push(FREE_MODEL_LIMITS);
  }
  return adopted;
}

/** The provider's models, best choice first. */
async function choices(roster: Roster, provider: Provider) {
  const label = providerLabel(provider);
  const variable = keyVariableOf(provider);
  if (variable && !endpointOf(provider).key) {
    throw new Refusal("missing-key", `${label} needs a key. Give one, or set ${variable}.`, {
      variable,
    });
  }
  const list = await listConnectionModels(roster, provider, { refresh: true });
  if (list.problem?.kind === "rejected") {
    // There is no connection yet, so the usual advice to edit one would lead nowhere.
    throw new Refusal("unavailable", `${label} rejects that key. Check it, and try again.`);
  }
  if (list.problem) throw new Refusal("unavailable", advice`${label}: ${list.problem}`);
  const free = provider.type === "openrouter";
  const offered = list.models.filter((model) => !free || isFree(model));
  const usual = offered.filter(({ id }) => !UNUSUAL.test(id));
  const models = variedFirst(
    usual.length ? usual : offered,
    ({ id }) => familyOf(provider.type, id),
  );
  if (models.length) return { provider, models };
  const how = "Add a connection and name its model.";
  throw new Refusal("unavailable", `${label} lists no ${free ? "free" : "chat"} model. ${how}`);
}

/** Doing it twice adds nothing. With too few models, one takes several seats. */
async function addModels(
  roster: Roster,
  provider: Provider,
  models: ListedModel[],
  perspectives: string[],
): Promise<SavedConnection[]> {
  const existing = await roster.connections.list();
  const added: SavedConnection[] = [];
  for (const [position, perspective] of perspectives.entries()) {
    const model = models[position % models.length].id;
    const same = existing.find((old) =>
      old.type === provider.type && old.model === model && old.perspective === perspective &&
      providerAddress(old) === providerAddress(provider)
    );
    added.push(
      same
        ? await editConnection(roster, same.id, { key: provider.key })
        : await addConnection(roster, { ...provider, model, perspective }),
    );
  }
  return added;
}

/** Never replaces a council that the owner saved. */
async function saveFreeCouncil(roster: Roster, added: SavedConnection[]): Promise<string> {
  const councils = await roster.councils.list();
  const ids = added.map(({ id }) => id);
  const same = councils.find(({ members }) =>
    members.map(({ connection }) => connection).join() === ids.join()
  );
  if (same) return same.name;
  const members = ids.map((connection) => ({ connection }));
  const name = freeName(councils, FREE_COUNCIL);
  return (await roster.councils.save({ name, members, settings: {} }, false)).name;
}
