import * as z from "zod";
import { ListedModel, type ModelList, type Provider } from "../contract/connection.ts";
import { messageOf } from "../lib/errors.ts";
import { Recent } from "../lib/recent.ts";
import type { Store, Table } from "../store/store.ts";
import { endpointOf, providerAddress } from "./endpoint.ts";
import { isCliType } from "./programs.ts";

const DEADLINE_MS = 10_000;
const LIST_KEPT_MS = 3_600_000;
const FAILURE_KEPT_MS = 15_000;

const SavedList = z.object({ models: z.array(ListedModel), fetchedAt: z.number() });
type SavedList = z.infer<typeof SavedList>;

const placeOf = (provider: Provider): string =>
  isCliType(provider.type) ? provider.type : providerAddress(provider).slice(0, 1000);

/** Ollama lists `name:latest` for `name`, and the routers take a `:suffix` that they do not list. */
export function findModel(models: ListedModel[], model: string | undefined, { type }: Provider) {
  if (!model) return undefined;
  const routed = type === "openrouter" && !model.endsWith(":free") || type === "huggingface";
  const spellings = [model, `${model}:latest`, routed && model.replace(/:[^:]*$/, "")];
  return spellings.map((spelling) => models.find(({ id }) => id === spelling)).find(Boolean);
}

/** The providers' model lists: kept for an hour, and the last good one for ever. */
export class ModelLists {
  #saved: Table<SavedList>;
  #last = new Map<string, SavedList | undefined>();
  #answers = new Recent<ModelList>();

  constructor(store: Store) {
    this.#saved = store.table("model lists", SavedList);
  }

  /** Never waits past the deadline, and reports a failure beside the last list. */
  async list(provider: Provider, fresh = false): Promise<ModelList> {
    // Two keys may see different models at one address, and only one may be good.
    const { key, headers } = endpointOf(provider);
    const asker = JSON.stringify([placeOf(provider), provider.type, key, headers]);
    const within = (ms: number) => this.#answers.get(asker, ms, () => this.#ask(provider));
    const list = await within(fresh ? 0 : LIST_KEPT_MS);
    return list.problem ? await within(FAILURE_KEPT_MS) : list;
  }

  /** What the provider last listed, without asking it. */
  async last(provider: Provider): Promise<SavedList | undefined> {
    const place = placeOf(provider);
    if (!this.#last.has(place)) this.#last.set(place, await this.#saved.get(place));
    return this.#last.get(place);
  }

  async #ask(provider: Provider): Promise<ModelList> {
    try {
      const list = SavedList.parse({ models: await fetchModels(provider), fetchedAt: Date.now() });
      this.#last.set(placeOf(provider), list);
      // A list too large to keep is still worth showing.
      await this.#saved.put(placeOf(provider), list).catch(() => {});
      return { ...list, problem: null };
    } catch (error) {
      const problem = await listingProblem(error);
      return { models: [], fetchedAt: null, ...await this.last(provider), problem };
    }
  }
}

async function fetchModels(provider: Provider): Promise<ListedModel[]> {
  if (isCliType(provider.type)) {
    const { cliModels } = await import("../members/cli/mod.ts");
    return (await cliModels(provider.type)).map(({ id, name, contextTokens, sees }) => (
      { id, label: name, contextTokens: contextTokens ?? undefined, sees, chat: true }
    ));
  }
  const { listModels } = await import("../members/api/model_list.ts");
  return await listModels(endpointOf(provider), AbortSignal.timeout(DEADLINE_MS));
}

/** A server with no list, or a key that may call models and not list them (403), is `other`. */
async function listingProblem(error: unknown): Promise<ModelList["problem"]> {
  const { Blocked, ProviderError, WANTS_WORKSPACE } = await import("../members/api/faults.ts");
  if (!(error instanceof ProviderError)) return { kind: "other", message: messageOf(error) };
  const { failedAt, fault: { kind, message, remedies }, status } = error;
  if (error instanceof Blocked || WANTS_WORKSPACE.test(error.complaint?.body ?? "")) {
    return { kind: "blocked", message, remedies };
  }
  if (failedAt === "reach" && kind === "passing") return { kind: "unreachable", message };
  const rejected = failedAt === "key" && (status === 401 || status === 400);
  return { kind: rejected ? "rejected" : "other", message, remedies };
}
