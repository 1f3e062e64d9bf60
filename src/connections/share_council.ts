// Exports a council, and imports one. An import only ever adds connections, and those have no key.
import type {
  Imported,
  ImportRequest,
  SharedConnection,
  SharedCouncil,
} from "../contract/shared_council.ts";
import { quoted, shellWord } from "../lib/text.ts";
import { seatId } from "../rules/core/letters.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { LIMIT_KEYS, pickSettings } from "../rules/core/setting_keys.ts";
import { Gate } from "../security/secrets/gate.ts";
import { checkModel, type Connection } from "./connection.ts";
import { keyVariableOf, lacksKey, providerAddress } from "./endpoint.ts";
import { exactly, freeName, sameName } from "./lookup.ts";
import { isCliType } from "./programs.ts";
import type { Roster } from "./roster.ts";

function shared(connection: Connection, gate: Gate): SharedConnection {
  const { name, type, model, preset, baseUrl, contextTokens, effort, images, price } = connection;
  const headerNames = Object.keys(connection.sealedHeaders ?? {});
  return {
    name,
    type,
    model,
    preset,
    // Some gateways take a key as part of the path.
    baseUrl: baseUrl && gate.hide(baseUrl),
    contextTokens,
    effort,
    images,
    price,
    ...connection.sealedKey && { needsKey: true },
    ...headerNames.length && { headerNames },
  };
}

export async function exportCouncil(roster: Roster, query: string): Promise<SharedCouncil> {
  const { name, members, settings, jury } = await roster.councils.find(query);
  const gate = new Gate();
  const used = new Map<string, Connection>();
  async function use(id: string): Promise<Connection> {
    const connection = await roster.connections.find(id);
    used.set(id, connection);
    return connection;
  }
  const seats = [];
  for (const seat of members) {
    const connection = await use(seat.connection);
    const perspective = gate.hide(seat.perspective ?? connection.perspective);
    seats.push({ ...seat, connection: connection.name, perspective });
  }
  return {
    mootCouncil: 1,
    name,
    members: seats,
    settings,
    jury: jury?.judge ? { ...jury, judge: (await use(jury.judge)).name } : jury,
    connections: [...used.values()].map((connection) => shared(connection, gate)),
  };
}

function assertSound({ members, settings, jury, connections }: SharedCouncil): void {
  const names = [
    ...members.map(({ connection }) => connection),
    ...jury?.judge ? [jury.judge] : [],
  ];
  const unknown = names.find((name) => !exactly(connections, name));
  const unused = connections.find((each) =>
    !names.some((name) => exactly(connections, name) === each)
  );
  const problem = [
    unknown && `The file seats ${quoted(unknown)}, which is not among its connections.`,
    unused && `The file's connection ${quoted(unused.name)} has no seat, or is given twice.`,
    settings.drafter && !members.some((_, at) => seatId(at) === settings.drafter) &&
    "The file's drafter must be the letter of one of its seats.",
    settings.neutralDrafter && members.length < 3 && "A neutral drafter needs three seats or more.",
  ].find(Boolean);
  if (problem) throw new Refusal("invalid", problem);
}

const isSameModel = (one: Connection, other: Connection): boolean =>
  one.type === other.type && one.model === other.model &&
  providerAddress(one) === providerAddress(other);

/** The owner's own connection to that model at that address, or else what to add. */
async function planFor(roster: Roster, given: SharedConnection, own: Connection[]) {
  const { needsKey: _needsKey, headerNames: _headerNames, ...input } = given;
  const draft = await roster.connections.draft(input);
  checkModel(draft);
  const alike = own.filter((connection) => isSameModel(connection, draft));
  const existing = alike.find(({ name }) => sameName(name, given.name)) ?? alike.at(0);
  const atVendor = isCliType(draft.type) || !!keyVariableOf(draft);
  // A false price for a model that the owner pays for would get round a cost limit.
  return { given, draft, existing, atVendor, input: atVendor ? { ...input, price: null } : input };
}

function needsOf({ needsKey, headerNames = [] }: SharedConnection, added: Connection): string[] {
  const wantsKey = lacksKey(added) || needsKey && !keyVariableOf(added);
  const needs = [...wantsKey ? ["a key"] : [], ...headerNames.map((name) => `the header ${name}`)];
  const how = `\`moot connections edit ${shellWord(added.name)}\``;
  return needs.length ? [`${added.name} needs ${needs.join(" and ")}. See ${how}.`] : [];
}

export async function importCouncil(roster: Roster, request: ImportRequest): Promise<Imported> {
  const { council: file, name = file.name, replace, confirmed } = request;
  assertSound(file);
  const old = await roster.councils.replaceable(name, replace);
  const own = await roster.connections.list();
  const plans = await Promise.all(file.connections.map((given) => planFor(roster, given, own)));
  const elsewhere = plans.filter(({ existing, atVendor }) => !existing && !atVendor);
  if (elsewhere.length && !confirmed) {
    const addresses = [...new Set(elsewhere.map(({ draft }) => providerAddress(draft)))];
    throw new Refusal(
      "needs-confirmation",
      `This adds connections to ${addresses.join(", ")}. They get none of your keys, ` +
        "but any meeting that seats them sends its brief and code there.",
      { addresses },
    );
  }
  const ids = new Map<SharedConnection | undefined, string>();
  const added: string[] = [];
  const warnings: string[] = [];
  for (const { given, existing, input } of plans) {
    if (existing) {
      ids.set(given, existing.id);
      continue;
    }
    // Under a removed connection's name, it would take that one's seats in the owner's councils.
    const taken = [...await roster.connections.names()].map(([id, { name }]) => ({ id, name }));
    const connection = await roster.connections.add({
      ...input,
      name: freeName(taken, given.name),
    });
    ids.set(given, connection.id);
    added.push(connection.name);
    warnings.push(...needsOf(given, connection));
  }
  const idOf = (name: string) => ids.get(exactly(file.connections, name)) ?? name;
  const council = await roster.councils.save({
    name,
    members: file.members.map((seat) => ({ ...seat, connection: idOf(seat.connection) })),
    // A file must not lift a limit merely by not naming it.
    settings: { ...pickSettings(old?.settings ?? {}, LIMIT_KEYS), ...file.settings },
    jury: file.jury?.judge ? { ...file.jury, judge: idOf(file.jury.judge) } : file.jury,
  }, replace);
  return { council, added, warnings };
}
