// What would stop a member from speaking, as far as that can be known without a model call.
import type { ModelList, Provider } from "../contract/connection.ts";
import { messageOf } from "../lib/errors.ts";
import { shellWord } from "../lib/text.ts";
import { isOnThisMachine, PRESETS } from "../members/api/vendors.ts";
import { type Advice, advice, mootCommand, Refusal, withEdit } from "../rules/core/refusal.ts";
import type { Vault } from "../store/vault.ts";
import { type Connection, providerOf } from "./connection.ts";
import type { Connections } from "./connections.ts";
import { keyVariableOf, lacksKey, providerAddress } from "./endpoint.ts";
import type { FailedTests } from "./failed_tests.ts";
import { findModel, type ModelLists } from "./model_lists.ts";
import { isCliType, type Program, PROGRAM_LABELS, type Programs } from "./programs.ts";

/** `fresh` is for a start or a request to look again. Otherwise recent answers are reused. */
interface Asking {
  fresh: boolean;
}

const GLANCE_MS = 1500;

/** A connection that is tested before it is saved has no name, so no edit command is offered. */
const called = ({ name }: Pick<Connection, "name">): string =>
  name ? `"${name}"` : "this connection";

const byEditing = ({ id, name }: Connection, flags: string): Advice | "" =>
  name ? withEdit(`${shellWord(name)} ${flags}`, id) : "";

export class Readiness {
  constructor(
    private vault: Vault,
    private connections: Connections,
    private modelLists: ModelLists,
    private programs: Programs,
    private failedTests: FailedTests,
  ) {}

  async problemOf(connection: Connection, asking: Asking): Promise<Refusal | null> {
    return await this.obstacleTo(connection, asking) ?? await this.#failedTest(connection);
  }

  /** Any problem but a failed test, which must not keep the next test from running. */
  async obstacleTo(connection: Connection, asking: Asking): Promise<Refusal | null> {
    const { type, name } = connection;
    if (isCliType(type)) return await this.programProblem(type, name, asking);
    const problem = await this.#apiProblem(connection, asking);
    return problem ?? (type === "hermes" ? await this.programProblem(type, name, asking) : null);
  }

  async programProblem(program: Program, name: string, { fresh }: Asking): Promise<Refusal | null> {
    const { advice, remedies } = await this.programs.status(program, fresh);
    if (!advice) return null;
    const subject = name && name !== PROGRAM_LABELS[program] ? `"${name}" is not ready. ` : "";
    return new Refusal("unavailable", { message: subject + advice, remedies });
  }

  async #failedTest(connection: Connection): Promise<Refusal | null> {
    const failure = await this.failedTests.of(connection);
    if (!failure) return null;
    const test = mootCommand("connections test", shellWord(connection.name));
    const cause = advice`"${connection.name}" failed its last test. ${failure}`;
    return new Refusal("unavailable", advice`${cause} If it is mended, try ${test}.`);
  }

  async #apiProblem(connection: Connection, { fresh }: Asking): Promise<Refusal | null> {
    const withKey = byEditing(connection, "--key-stdin");
    const provider = await providerOf(connection, this.vault).catch((error) =>
      new Refusal("missing-key", advice`${messageOf(error)} Do so${withKey}.`)
    );
    if (provider instanceof Refusal) return provider;
    if (lacksKey(provider)) return missingKey(connection);
    if (await refusesConnections(providerAddress(provider))) return unreachable(connection);
    const last = await this.modelLists.last(provider);
    if (!connection.doubted && !(last && isRetired(connection, last))) return null;
    const asked = this.modelLists.list(provider, fresh);
    const list = fresh ? await asked : await Promise.race([asked, glance()]);
    if (!list) return null;
    const problem = listProblem(connection, provider, list);
    if (!problem && fresh) await this.connections.note(connection.id, { doubted: false });
    return problem;
  }
}

function glance(): Promise<void> {
  return new Promise((done) => Deno.unrefTimer(setTimeout(done, GLANCE_MS)));
}

function isRetired(connection: Connection, { models }: Pick<ModelList, "models">): boolean {
  return Boolean(connection.wasListed) && !findModel(models, connection.model, connection);
}

function listProblem(connection: Connection, provider: Provider, list: ModelList): Refusal | null {
  const { name, model } = connection;
  // A local server that takes connections is alive, however it treats a request for its list.
  if (list.problem?.kind === "unreachable" && !isOnThisMachine(providerAddress(provider))) {
    return unreachable(connection);
  }
  // With headers, only the provider's own words tell a wrong one from a wrong key.
  if (list.problem?.kind === "blocked" || list.problem?.kind === "rejected" && provider.headers) {
    return new Refusal("unavailable", advice`"${name}" is not ready. ${list.problem}`);
  }
  if (list.problem?.kind === "rejected") {
    const mend = advice`Save a working one${byEditing(connection, "--key-stdin")}.`;
    const variable = keyVariableOf(provider);
    const cause = provider.key || variable
      ? `The provider rejects the key${provider.key ? "" : ` in ${variable}`} for "${name}".`
      : `The server of "${name}" wants a key.`;
    return new Refusal("unavailable", advice`${cause} ${mend}`);
  }
  if (list.problem || !isRetired(connection, list)) return null;
  const mend = advice`Choose another${byEditing(connection, "--model ID")}.`;
  const cause = `The provider of "${name}" no longer lists ${model}.`;
  return new Refusal("unavailable", advice`${cause} ${mend}`);
}

function missingKey(connection: Connection): Refusal {
  const variable = keyVariableOf(connection);
  const save = advice`save one${byEditing(connection, "--key-stdin")}`;
  const lead = variable
    ? `Start Moot with ${variable} set, or`
    : "A key from the environment goes only to its vendor, so";
  const said = advice`There is no key for ${called(connection)}. ${lead} ${save}.`;
  return new Refusal("missing-key", said, { variable });
}

function unreachable(connection: Connection): Refusal {
  const { preset } = connection;
  const start = preset ? `Start it (\`${PRESETS[preset].start}\`)` : "Check that it is up";
  const mend = advice`${start}, or correct the address${byEditing(connection, "--base-url URL")}.`;
  const cause = `Nothing answers for ${called(connection)} at ${providerAddress(connection)}.`;
  return new Refusal("unavailable", advice`${cause} ${mend}`);
}

/** Only loopback is tried: it answers at once, and no proxy stands in between. */
async function refusesConnections(address: string): Promise<boolean> {
  if (!isOnThisMachine(address)) return false;
  const url = new URL(address);
  const hostname = url.hostname.replace(/^\[|\]$/g, "");
  const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
  try {
    (await Deno.connect({ hostname, port, signal: AbortSignal.timeout(GLANCE_MS) })).close();
    return false;
  } catch (error) {
    return error instanceof Deno.errors.ConnectionRefused;
  }
}
