import * as z from "zod";
import { Council, type CouncilView } from "../contract/council.ts";
import { summarizeSettings } from "../contract/setting_words.ts";
import { Queue } from "../lib/queue.ts";
import { seatId } from "../rules/core/letters.ts";
import { type Advice, advice, flag, Refusal } from "../rules/core/refusal.ts";
import { COUNCIL_KEYS, settingOf } from "../rules/core/setting_keys.ts";
import { newId, type Store, type Table } from "../store/store.ts";
import type { Connections } from "./connections.ts";
import { exactly, lookUp } from "./lookup.ts";

/** Members and the judge are connection ids, so that a council outlives a renaming. */
const Saved = Council.extend({ id: z.string() });
type Saved = z.infer<typeof Saved>;

const DEFAULT = "default council";

export class Councils {
  #saved: Table<Saved>;
  #choices: Table<string>;
  #writes = new Queue();

  constructor(store: Store, private connections: Connections) {
    this.#saved = store.table("councils", Saved);
    this.#choices = store.table("council choices", z.string());
  }

  async list(): Promise<CouncilView[]> {
    const views = await Promise.all((await this.#saved.list()).map((saved) => this.#view(saved)));
    return views.sort((one, other) => one.name.localeCompare(other.name));
  }

  async find(name: string): Promise<CouncilView> {
    return await this.#view(await this.#find(name));
  }

  async default(): Promise<CouncilView | null> {
    const id = await this.#choices.get(DEFAULT);
    const saved = id && await this.#saved.get(id);
    return saved ? await this.#view(saved) : null;
  }

  /** The council that saving under this name would replace. It refuses that, unless asked. */
  async replaceable(name: string, replace: boolean): Promise<Saved | undefined> {
    const existing = exactly(await this.#saved.list(), name);
    if (!existing || replace) return existing;
    throw nameTaken(existing, advice`Choose another name, or use ${flag("replace")}.`);
  }

  save(council: Council, replace: boolean): Promise<CouncilView> {
    return this.#writes.run(async () => {
      const existing = await this.replaceable(council.name, replace);
      const idOf = async (query: string) => (await this.connections.find(query)).id;
      const members = await Promise.all(
        council.members.map(async (seat) => ({ ...seat, connection: await idOf(seat.connection) })),
      );
      const jury = council.jury?.judge
        ? { ...council.jury, judge: await idOf(council.jury.judge) }
        : council.jury;
      return await this.#put({ ...council, members, jury, id: existing?.id ?? newId() });
    });
  }

  rename(query: string, name: string): Promise<CouncilView> {
    return this.#writes.run(async () => {
      const saved = await this.#find(query);
      const existing = exactly(await this.#saved.list(), name);
      if (existing && existing.id !== saved.id) throw nameTaken(existing, "Choose another name.");
      return await this.#put({ ...saved, name });
    });
  }

  remove(query: string): Promise<CouncilView> {
    return this.#writes.run(async () => {
      const saved = await this.#find(query);
      await this.#saved.delete(saved.id);
      return await this.#view(saved);
    });
  }

  /** Null clears the default, so that the ready connections are seated. */
  async setDefault(query: string | null): Promise<CouncilView | null> {
    if (query === null) await this.#choices.delete(DEFAULT);
    else await this.#choices.put(DEFAULT, (await this.#find(query)).id);
    return await this.default();
  }

  async #find(query: string): Promise<Saved> {
    return lookUp(await this.#saved.list(), query, "council");
  }

  async #put(saved: Saved): Promise<CouncilView> {
    await this.#saved.put(saved.id, saved);
    return await this.#view(saved);
  }

  async #view(saved: Saved): Promise<CouncilView> {
    const known = await this.connections.names();
    const members = saved.members.map(({ connection }) =>
      known.get(connection) ?? { name: connection, removed: true }
    );
    const names = members.map(({ name }) => name);
    const judge = known.get(saved.jury?.judge ?? "");
    const gone = [...members, ...judge ? [judge] : []].filter(({ removed }) => removed);
    return {
      ...saved,
      default: await this.#choices.get(DEFAULT) === saved.id,
      names,
      summary: summaryOf(
        saved,
        names,
        judge && `${judge.name}${judge.removed ? " (removed)" : ""}`,
      ),
      removed: [...new Set(gone.map(({ name }) => name))],
    };
  }
}

function nameTaken({ name }: Saved, how: string | Advice): Refusal {
  return new Refusal("conflict", advice`There is already a council "${name}". ${how}`);
}

function summaryOf({ settings, jury = {} }: Council, names: string[], judge?: string): string[] {
  const { drafter, neutralDrafter } = settings;
  const drafterName = names.find((_, position) => seatId(position) === drafter) ?? names[0];
  return [
    (drafter || neutralDrafter) && `${neutralDrafter ? "neutral " : ""}drafter ${drafterName}`,
    ...summarizeSettings(
      settings,
      COUNCIL_KEYS.filter((key) => settingOf(key).group !== "drafter"),
    ),
    judge && `judge ${judge}`,
    jury.debate === false && "no second round in a jury",
    jury.via && "juries through Hermes",
  ].filter((words) => typeof words === "string");
}
