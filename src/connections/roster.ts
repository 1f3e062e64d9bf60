import { CallLog } from "../calls/call_log.ts";
import type { SeatChoice } from "../contract/connection.ts";
import type { CouncilView } from "../contract/council.ts";
import { shellWord } from "../lib/text.ts";
import { ollamaAddress } from "../members/api/vendors.ts";
import type { Member } from "../members/member.ts";
import { seatId } from "../rules/core/letters.ts";
import { advice, Refusal, remedy } from "../rules/core/refusal.ts";
import type { Seat, Sizes } from "../rules/core/seat.ts";
import { type ProcedureName, TRAITS } from "../rules/core/traits.ts";
import type { Store } from "../store/store.ts";
import type { Vault } from "../store/vault.ts";
import { type Connection, providerOf } from "./connection.ts";
import { Connections } from "./connections.ts";
import { Councils } from "./councils.ts";
import { FailedTests } from "./failed_tests.ts";
import { endpointOf } from "./endpoint.ts";
import { LearntSizes } from "./learnt_sizes.ts";
import { ModelLists } from "./model_lists.ts";
import { Paces } from "./paces.ts";
import { PriceData } from "./price_data.ts";
import { isCliType, Programs } from "./programs.ts";
import { Readiness } from "./readiness.ts";
import {
  connectionRecipient,
  familyOfConnection,
  memberOf,
  seatForConnection,
  seatsForOne,
  variedFirst,
} from "./seating.ts";

/** Asking a coding CLI for its models means starting it, which would delay each first meeting. */
const CLI_LIST_KEPT_MS = 24 * 3_600_000;

/** Who can take a seat: the connections, the saved councils, and whether each can speak now. */
export class Roster {
  readonly programs = new Programs();
  readonly vault: Vault;
  readonly modelLists: ModelLists;
  readonly prices: PriceData;
  readonly learnt: LearntSizes;
  readonly paces: Paces;
  readonly connections: Connections;
  readonly councils: Councils;
  readonly failedTests: FailedTests;
  readonly readiness: Readiness;
  readonly calls: CallLog;

  constructor(store: Store) {
    this.vault = store.vault;
    this.calls = new CallLog(store.dataDir);
    this.modelLists = new ModelLists(store);
    this.prices = new PriceData(store.dataDir);
    this.learnt = new LearntSizes(store);
    this.paces = new Paces(store);
    this.connections = new Connections(store, this.programs);
    this.councils = new Councils(store, this.connections);
    this.failedTests = new FailedTests(store);
    this.readiness = new Readiness(
      this.vault,
      this.connections,
      this.modelLists,
      this.programs,
      this.failedTests,
    );
  }

  /** Without choices, the ready connections. One connection may take several seats. */
  async seat(
    choices: SeatChoice[] | undefined,
    procedure: ProcedureName = "meeting",
  ): Promise<Seat[]> {
    const wanted = choices ?? await this.defaultChoices(procedure);
    const seats = await Promise.all(wanted.map(async ({ connection, perspective, via }) => {
      const seat = await this.describe(await this.connections.find(connection));
      const routed = via && seat.tools === "moot" &&
        { type: via, tools: "none", browses: false } as const;
      return { ...seat, ...routed, perspective: perspective ?? seat.perspective };
    }));
    return seats.map((seat, position) => {
      const earlier = seats.slice(0, position).filter(({ name }) => name === seat.name).length;
      const name = earlier ? `${seat.name} (${earlier + 1})` : seat.name;
      return { id: seatId(position), ...seat, name };
    });
  }

  /** The seat that a member would take now, or null if its connection has been removed. */
  async seatToday(choice: SeatChoice): Promise<Seat | null> {
    try {
      return (await this.seat([choice]))[0];
    } catch (error) {
      if (error instanceof Refusal && error.code === "not-found") return null;
      throw error;
    }
  }

  /** Refuses for the first seat that is known to be unable to speak. Makes no model call. */
  async assertReady(seats: Seat[]): Promise<void> {
    const real = seats.filter(({ type }) => type !== "scripted");
    const problem = (await Promise.all(real.map((seat) => this.#problemOf(seat)))).find(Boolean);
    if (problem) throw problem;
  }

  async member(seat: Seat): Promise<Member> {
    const connection = await this.#connectionOf(seat);
    // Ollama's context is what Moot asks for, so it must not shrink along with a refitted prompt.
    const { contextTokens } = ollamaAddress(endpointOf(connection))
      ? await this.#asDeclared({ ...connection, model: seat.model })
      : seat;
    const member = await memberOf(
      { ...seat, contextTokens },
      await providerOf(connection, this.vault),
    );
    return {
      speak: async (call) => {
        const reply = await member.speak(call);
        if (reply.fault?.kind === "final") {
          await this.connections.note(connection.id, { doubted: true }).catch(() => {});
        }
        return reply;
      },
    };
  }

  /** Keeps what a call showed for the connection's later seats, unless its model has changed. */
  async remember(seat: Seat, sizes: Sizes): Promise<void> {
    const declared = await this.#asDeclared(await this.#connectionOf(seat));
    if (declared.model === seat.model) await this.learnt.note(declared, sizes);
  }

  /** Without a name, the default council, if there is one. */
  council(name: string | undefined): Promise<CouncilView | null> {
    return name === undefined ? this.councils.default() : this.councils.find(name);
  }

  /** The seat that a connection would take, from saved state: no provider is asked. */
  async describe(connection: Connection): Promise<Omit<Seat, "id">> {
    return await this.learnt.applyTo(await this.#asDeclared(connection));
  }

  async #asDeclared(connection: Connection): Promise<Omit<Seat, "id">> {
    const { type } = connection;
    const last = await this.modelLists.last(connection);
    const isRecent = last && Date.now() - last.fetchedAt < CLI_LIST_KEPT_MS;
    const [list, status] = isCliType(type)
      ? await Promise.all([
        isRecent ? last : this.modelLists.list({ type }),
        this.programs.status(type),
      ])
      : [last];
    const { modelFacts } = await this.prices.table();
    const subscription = status?.subscription ?? false;
    return seatForConnection(connection, list?.models ?? [], subscription, modelFacts);
  }

  /** Each connection, with what keeps it from speaking. */
  async survey(fresh: boolean): Promise<{ connection: Connection; problem: Refusal | null }[]> {
    const connections = await this.connections.list(fresh);
    return await Promise.all(connections.map(async (connection) => (
      { connection, problem: await this.readiness.problemOf(connection, { fresh }) }
    )));
  }

  /** Who sits when the owner has chosen nobody. */
  async defaultChoices(procedure: ProcedureName): Promise<SeatChoice[]> {
    const { defaultSeats, soleCliSeats, prefersVariety } = TRAITS[procedure];
    let survey = await this.survey(false);
    const [sole] = survey;
    // A subscription to one coding CLI is enough, with no set-up.
    if (survey.length === 1 && isCliType(sole.connection.type)) {
      return seatsForOne(sole.connection, soleCliSeats);
    }
    // The owner may have signed in or installed something a moment ago.
    if (survey.filter(({ problem }) => !problem).length < 2) survey = await this.survey(true);
    const ready = survey.filter(({ problem }) => !problem).map(({ connection }) => connection)
      .sort((one, other) => Number(isCliType(other.type)) - Number(isCliType(one.type)));
    if (!ready.length) throw noneReady(survey.find(({ problem }) => problem)?.problem);
    if (ready.length === 1) return seatsForOne(ready[0], 2);
    return (prefersVariety ? variedFirst(ready, familyOfConnection) : ready)
      .slice(0, defaultSeats).map(({ id }) => ({ connection: id }));
  }

  async #problemOf(seat: Seat): Promise<Refusal | null> {
    const connection = await this.#connectionOf(seat);
    const asSeated = {
      ...connection,
      model: connection.model && seat.model,
      wasListed: connection.model === seat.model && connection.wasListed,
    };
    const problem = await this.readiness.problemOf(asSeated, { fresh: true });
    if (problem || seat.type !== "hermes" || connection.type === "hermes") return problem;
    return await this.readiness.programProblem("hermes", seat.name, { fresh: true });
  }

  /** The record names who receives the content, so an edit must not send it elsewhere. */
  async #connectionOf(seat: Seat): Promise<Connection> {
    const connection = await this.connections.find(seat.connectionId);
    const recipient = connectionRecipient({ ...connection, model: seat.model });
    if (recipient === seat.recipient) return connection;
    const cause = `"${connection.name}" now sends to ${recipient}, not ${seat.recipient}.`;
    const pair = shellWord(`${seat.name}=${connection.name}`);
    const replace = remedy("set", `--replace ${pair}`, "replace");
    throw new Refusal("conflict", advice`${cause} Undo that edit, or accept it with ${replace}.`);
  }
}

function noneReady(problem?: Refusal | null): Refusal {
  const cause = "Two members are needed, and none is ready.";
  if (problem) return new Refusal(problem.code, advice`${cause} ${problem}`, problem.details);
  const how =
    "Run `moot connections discover` to use what is at hand, or `moot demo` to watch a meeting.";
  return new Refusal("invalid", advice`${cause} ${remedy("add-connection", how)}`);
}
