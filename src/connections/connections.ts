import * as z from "zod";
import type { ConnectionEdit, ConnectionInput } from "../contract/connection.ts";
import { Queue } from "../lib/queue.ts";
import { shellWord } from "../lib/text.ts";
import type { CliType } from "../members/cli/adapter.ts";
import { advice, Refusal, remedy } from "../rules/core/refusal.ts";
import { ConnectionType } from "../rules/core/seat.ts";
import { newId, type Store, type Table } from "../store/store.ts";
import { applyEdit, checkModel, Connection } from "./connection.ts";
import { providerLabel } from "./endpoint.ts";
import { exactly, freeName, lookUp, sameName } from "./lookup.ts";
import { CLI_TYPES, PROGRAM_LABELS, type Programs } from "./programs.ts";

/** A removed connection. One added with its name and type gets its id, so its councils work again. */
const Removed = z.object({ id: z.string(), name: z.string(), type: ConnectionType });
type Removed = z.infer<typeof Removed>;

/** An installed coding CLI is a connection until the owner removes it, with nothing saved. */
const builtIn = (type: CliType): Connection => ({
  id: `builtin-${type}`,
  name: PROGRAM_LABELS[type],
  type,
  perspective: "",
  createdAt: CLI_TYPES.indexOf(type),
});

const blank = (type: ConnectionType): Connection => (
  { id: newId(), name: "", type, perspective: "", createdAt: Date.now() }
);

export class Connections {
  #saved: Table<Connection>;
  #removed: Table<Removed>;
  #writes = new Queue();

  constructor(private store: Store, private programs: Programs) {
    this.#saved = store.table("connections", Connection);
    this.#removed = store.table("removed connections", Removed);
  }

  /** Oldest first. `fresh` looks again for installed programs. */
  async list(fresh = false): Promise<Connection[]> {
    const saved = await this.#saved.list();
    const unsaved = await this.#builtIns();
    const statuses = unsaved.map(({ type }) => this.programs.status(type as CliType, fresh));
    const installed = await Promise.all(statuses);
    return [...saved, ...unsaved.filter((_, index) => installed[index].installed)]
      .sort((one, other) => one.createdAt - other.createdAt);
  }

  async find(query: string): Promise<Connection> {
    const known = [...await this.#saved.list(), ...await this.#builtIns()];
    const exact = exactly(known, query);
    if (exact) return exact;
    // A removed connection's name must not match, as a prefix, another connection.
    const removed = exactly(await this.#removed.list(), query);
    if (!removed) return await this.#closest(query);
    const add = `moot connections add --type ${removed.type} --name ${shellWord(removed.name)}`;
    const how = advice`Add it again under that name${remedy("add-connection", ` (\`${add} …\`)`)}`;
    const cause = `The connection "${removed.name}" was removed.`;
    throw new Refusal("not-found", advice`${cause} ${how} to give it back its seats.`);
  }

  /** Every id's name, those of removed connections included. */
  async names(): Promise<Map<string, { name: string; removed: boolean }>> {
    const named = (removed: boolean) => ({ id, name }: Removed) => [id, { name, removed }] as const;
    return new Map([
      ...[...CLI_TYPES.map(builtIn), ...await this.#saved.list()].map(named(false)),
      ...(await this.#removed.list()).map(named(true)),
    ]);
  }

  /** What saving would give, with nothing saved. */
  async draft({ like, ...edit }: ConnectionInput): Promise<Connection> {
    const original = like ? await this.find(like) : undefined;
    const { preset, baseUrl, sealedKey, sealedHeaders } = original ?? {};
    const type = original?.type ?? edit.type ?? (edit.preset && "compatible");
    if (!type) {
      const types = ConnectionType.options.join(", ");
      throw new Refusal("invalid", `Give the connection's type with --type: ${types}.`);
    }
    return await applyEdit(
      { ...blank(type), preset, baseUrl, sealedKey, sealedHeaders },
      edit,
      this.store.vault,
    );
  }

  add(input: ConnectionInput): Promise<Connection> {
    return this.#writes.run(async () => {
      const draft = await this.draft(input);
      checkModel(draft);
      const name = input.name ?? await this.#freeName(draft);
      const heirs = [...await this.#removed.list(), ...await this.#builtIns()];
      const former = heirs.find((old) => old.type === draft.type && sameName(old.name, name));
      const connection = await this.#put({ ...draft, name, id: former?.id ?? draft.id });
      await this.#removed.delete(connection.id);
      return connection;
    });
  }

  edit(id: string, edit: ConnectionEdit): Promise<Connection> {
    return this.#writes.run(async () => {
      const edited = await applyEdit(await this.find(id), edit, this.store.vault);
      checkModel(edited);
      return await this.#put(edited);
    });
  }

  /** Records what was learnt from the provider, if the connection is still saved. */
  note(id: string, learnt: Pick<Connection, "wasListed" | "doubted">): Promise<void> {
    return this.#writes.run(async () => {
      const connection = await this.#saved.get(id);
      if (connection) await this.#saved.put(id, { ...connection, ...learnt });
    });
  }

  remove(query: string): Promise<Connection> {
    return this.#writes.run(async () => {
      const connection = await this.find(query);
      await this.#removed.put(connection.id, connection);
      await this.#saved.delete(connection.id);
      return connection;
    });
  }

  /** "claude" is Claude Code if that is installed, and also if nothing else starts that way. */
  async #closest(query: string): Promise<Connection> {
    const listed = await this.list();
    const [cli] = CLI_TYPES.filter((type) => sameName(type, query)).map(builtIn);
    const own = cli && exactly(listed, cli.id);
    if (own) return own;
    const rival = cli && listed.some(({ name }) => name.toLowerCase().startsWith(cli.type));
    const uninstalled = cli && !rival && exactly(await this.#builtIns(), cli.id);
    return uninstalled || lookUp(listed, query, "connection");
  }

  async #put(connection: Connection): Promise<Connection> {
    const others = (await this.#saved.list()).filter(({ id }) => id !== connection.id);
    const taken = exactly(others, connection.name);
    if (taken) {
      const edit = `, or run \`moot connections edit ${shellWord(taken.name)}\``;
      const how = advice`Choose another name${remedy("edit-connection", edit, taken.id)}.`;
      throw new Refusal("conflict", advice`There is already a connection "${taken.name}". ${how}`);
    }
    await this.#saved.put(connection.id, connection);
    return connection;
  }

  async #builtIns(): Promise<Connection[]> {
    const saved = await this.#saved.list();
    const removed = await this.#removed.list();
    return CLI_TYPES.map(builtIn).filter(({ id, name }) =>
      !exactly([...saved, ...removed], id) && !exactly(saved, name)
    );
  }

  async #freeName(connection: Connection): Promise<string> {
    const wanted = connection.model?.split(/[/\\]/).findLast(Boolean) ?? providerLabel(connection);
    return freeName(await this.#saved.list(), wanted.replace(/[,=]/g, " ").slice(0, 70));
  }
}
