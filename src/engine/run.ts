// The one loop: do what the rules say is due, append what happened, and ask again.
import type { EndedCall } from "../calls/call_log.ts";
import type { LiveUpdate } from "../contract/live.ts";
import { alarmAt, awakeNow } from "../host/awake.ts";
import { ContextsByCaller, type ListFolder } from "../members/kept.ts";
import type { Member } from "../members/member.ts";
import { Retries } from "../members/retries.ts";
import { scriptedMember } from "../members/scripted.ts";
import { Trace } from "../members/trace.ts";
import { type Batch, callNameOf, type Slot, slotKey } from "../rules/core/batch.ts";
import type { Halted, Replied } from "../rules/core/events.ts";
import { limitInTheWay, raise } from "../rules/core/limits.ts";
import { seatOf } from "../rules/core/proceeding.ts";
import { type Advice, adviceOf, Refusal } from "../rules/core/refusal.ts";
import type { Seat, Sizes } from "../rules/core/seat.ts";
import {
  callLimitOf,
  nextSteps,
  type Proceeding,
  type ProceedingEvent,
} from "../rules/procedures.ts";
import { Attempt, waiting } from "./attempt.ts";
import type { Caching } from "./caching.ts";
import { needsNewLayout } from "./documents.ts";
import type { Driver } from "./driver.ts";
import type { Decide, Journal } from "./journal.ts";
import { slotsToStart } from "./side_by_side.ts";
import { SchemaUse } from "./schema_use.ts";
import { withSizes } from "./sizing.ts";

const FULL_DISK_RETRY_MS = 2000;

export interface RunServices {
  openDriver(state: Proceeding): Promise<Driver>;
  member(seat: Seat): Promise<Member>;
  onCall?(call: EndedCall): void;
  /** Keeps what a call showed of a seat's model, for later proceedings. */
  remember?(seat: Seat, sizes: Sizes): Promise<void>;
  caching?: Caching;
  listFolder?: ListFolder;
  publish(update: LiveUpdate): void;
  /** Scripted members speak at a readable pace. */
  paced: boolean;
  /** For one of several runs that share their limits: whose those are, and all their calls. */
  whole?(): { state: Proceeding; inFlight: Attempt[] };
}

const halted = (status: Halted["status"], { message, remedies }: Advice): Halted => ({
  type: "halted",
  status,
  reason: message,
  remedies,
});

export class Run {
  #stop = new AbortController();
  /** How to halt once nothing is in flight. */
  #halt: Halted | null = null;
  /** By `slotKey`, as are the retries. */
  #inFlight = new Map<string, Attempt>();
  /** When a seat may try again after a passing fault, in time awake. */
  #notBefore = new Map<string, number>();
  #retries = new Map<string, Retries>();
  #contexts = new ContextsByCaller();
  #schemaUse = new SchemaUse();
  #wake = Promise.withResolvers<void>();

  constructor(private journal: Pick<Journal, "state" | "record">, private services: RunServices) {}

  get inFlight(): Attempt[] {
    return [...this.#inFlight.values()];
  }

  pause(halt: Halted): void {
    this.#halt ??= halt;
    this.services.publish({ type: "pausing" });
    this.#wake.resolve();
  }

  stop(halt: Halted): void {
    if (!this.#stop.signal.aborted) this.#halt = halt;
    this.#stop.abort();
    this.#wake.resolve();
  }

  /** Resolves when the proceeding has closed or halted, and its processes are gone. */
  async toEnd(): Promise<void> {
    let driver: Driver | undefined;
    try {
      await this.#record(() => [{ type: "started" }]);
      let laidOutFor = this.journal.state;
      while (this.journal.state.status === "running") {
        // A driver fits the documents to the seats as it opens.
        const { state } = this.journal;
        if (driver && !needsNewLayout(state, laidOutFor)) await this.#advance(driver);
        else if (this.#inFlight.size) await this.#sleep();
        else {
          await driver?.close?.();
          driver = undefined;
          const { opening } = driver = await this.services.openDriver(state);
          await this.#record(() => opening);
          laidOutFor = state;
        }
      }
    } catch (error) {
      this.#fail(error);
      while (this.#inFlight.size) await this.#sleep();
      await this.#recordHalt();
    } finally {
      await this.#contexts[Symbol.asyncDispose]();
      await driver?.close?.();
    }
  }

  async #advance(driver: Driver): Promise<void> {
    const { state } = this.journal;
    const [step] = nextSteps(state);
    // The owner may speak at any moment, which changes what is due.
    const unlessOvertaken = (event: ProceedingEvent) =>
      this.#record((now) => now === state ? [event] : []);
    if (this.#halt && this.#inFlight.size) return await this.#sleep();
    if (step.do === "record") return await unlessOvertaken(step.event);
    if (this.#halt) return await this.#recordHalt();
    if (state.batch) return await this.#ask(driver, state, state.batch);
    if (step.do === "call") {
      const { do: _, ...call } = step;
      return await unlessOvertaken({ type: "called", ...call });
    }
    if (step.do === "ask" || !driver.perform) throw new Error(`The driver cannot ${step.do}.`);
    const limit = step.do !== "commit" &&
      limitInTheWay(this.#limited().state, Infinity, { calls: 0, dollars: 0 });
    if (limit) return await unlessOvertaken(halted("limited", limit));
    const events = await driver.perform(state, step.do, this.#stop.signal, this.services.publish);
    await this.#record(() => events);
  }

  /** Starts every call that is due, or none of them if a limit is in the way. */
  async #ask(driver: Driver, state: Proceeding, batch: Batch<unknown>): Promise<void> {
    const running = [...this.#inFlight.values()].map(({ slot }) => slot);
    const unasked = slotsToStart(state, batch, running);
    const readyAt = ({ seat }: Slot) => this.#notBefore.get(seat) ?? 0;
    const now = awakeNow();
    const due = unasked.filter((slot) => readyAt(slot) <= now);
    if (!due.length) return await this.#sleep(Math.min(...unasked.map(readyAt)));

    const asked = await Promise.all(due.map(async (slot) => {
      const seat = seatOf(state, slot.seat);
      return { seat, slot, question: await driver.question(state, seat, batch.step, slot.part) };
    }));
    const attempts: Attempt[] = [];
    for (const { seat, slot, question } of asked) {
      if ("unfit" in question) {
        const fault = { kind: "unfit", ...question.unfit } as const;
        return await this.#record(
          () => [{ type: "replied", ...callNameOf(slot), prose: "", fault }],
        );
      }
      const cache = this.services.caching?.plan(state, seat, batch.step, question);
      attempts.push(await Attempt.plan(seat, slot, { ...question, cache }, this.#limited().state));
    }
    if (this.#halt) return;

    const { state: current, inFlight } = this.#limited();
    const outlay = () => {
      const all = [...inFlight, ...attempts];
      return { calls: all.length, dollars: all.reduce((sum, each) => sum + each.reserved, 0) };
    };
    const inTheWay = () => limitInTheWay(current, callLimitOf(current), outlay());
    // A part that is read stays read, so as many start as the limits allow.
    while (attempts.length > 1 && attempts[0].slot.part && inTheWay()) attempts.pop();
    const limit = inTheWay();
    // A call in flight may cost less than was reserved for it.
    if (limit && this.#inFlight.size) return await this.#sleep();
    if (limit) return await this.#record(() => [halted("limited", limit)]);

    const { settings: { costLimit }, spent } = current;
    const spare = (costLimit ?? Infinity) - spent.cost - spent.unpricedExposure - outlay().dollars;
    for (const attempt of attempts) {
      if (costLimit !== null) attempt.capSpending(spare / attempts.length);
      this.#inFlight.set(slotKey(attempt.slot), attempt);
      if (this.#notBefore.delete(attempt.seat.id)) {
        this.services.publish({ type: "waiting", seat: attempt.seat.id, wait: null });
      }
      this.#call(attempt, batch.step);
    }
  }

  /** What the limits bind. */
  #limited(): { state: Proceeding; inFlight: Attempt[] } {
    return this.services.whole?.() ?? { state: this.journal.state, inFlight: this.inFlight };
  }

  async #call(attempt: Attempt, step: string): Promise<void> {
    const { seat, slot, question } = attempt;
    try {
      const member = seat.type === "scripted"
        ? scriptedMember(question.script(), this.services.paced)
        : await this.services.member(seat);
      const { id, settings: { timeLimit } } = this.journal.state;
      const record = (event: ProceedingEvent) =>
        this.#record(() => [{ ...event, ...callNameOf(slot) }]);
      const context = { cacheKey: id, stop: this.#stop.signal, record, timeLimit };
      const trace = new Trace();
      const keeping = question.standsAlone
        ? undefined
        : this.#contexts.of(slotKey(slot), seat.contextTokens, this.services.listFolder);
      const suited: Member = {
        speak: (call) =>
          member.speak(this.#schemaUse.applyTo({ ...call, trace, keeping }, seat, question)),
      };
      // Viewers have one stream of words for each seat, which several parts would jumble.
      const publish = (update: LiveUpdate) => {
        if (!slot.part || update.type !== "text") this.services.publish(update);
      };
      const reply = await attempt.make(suited, context, publish);
      this.#planRetry(slotKey(slot), reply, question.seconds);
      if (seat.type !== "scripted") {
        const { fault } = reply;
        this.services.onCall?.({ meeting: id, step, seat, trace, fault, gate: question.gate });
        const { startedAt } = trace;
        this.services.caching?.note({ meeting: id, seat, step, question, startedAt }, reply);
      }
      this.#schemaUse.note(reply);
      const sized = await this.#withSizes(reply, attempt);
      await record(sized as ProceedingEvent);
      this.#afterReply(reply);
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#inFlight.delete(slotKey(slot));
      for (const other of this.#inFlight.values()) other.afterWaitingFor(seat);
      this.#wake.resolve();
    }
  }

  /** Gives a passing fault its wait, or makes it final. */
  #planRetry(key: string, reply: Replied, turnSeconds: number): void {
    const { fault, prose, usage } = reply;
    if (fault?.kind === "passing") {
      const retries = this.#retries.get(key) ?? new Retries(turnSeconds * 1000);
      this.#retries.set(key, retries);
      reply.fault = retries.after(fault, !!prose || !!usage?.output);
    }
    if (reply.fault?.kind !== "passing") this.#retries.delete(key);
  }

  async #withSizes(replied: Replied, { seat, slot, question }: Attempt): Promise<Replied> {
    const { settings } = this.journal.state;
    const { promptTokens, prompt } = question;
    const images = prompt.images?.length ?? 0;
    const { reply, lasting } = withSizes(replied, { seat, slot, settings, promptTokens, images });
    if (lasting) await this.services.remember?.(seat, lasting).catch(console.error);
    return reply;
  }

  #afterReply({ seat, fault }: Replied): void {
    if (fault?.kind === "stopped") {
      const reason = raise("costLimit", "More tool use could have passed the cost limit.");
      this.#halt ??= halted("limited", reason);
    }
    if (fault?.waitMs === undefined) return;
    this.#notBefore.set(seat, Math.max(this.#notBefore.get(seat) ?? 0, awakeNow() + fault.waitMs));
    this.services.publish(waiting(seat, fault));
  }

  /** Calls in flight are paid for, so they are left to finish. */
  #fail(error: unknown): void {
    if (!(error instanceof Refusal)) console.error(error);
    if (!this.#stop.signal.aborted) this.#halt = halted("failed", adviceOf(error));
  }

  #recordHalt(): Promise<void> {
    return this.#record(() => this.#halt ? [this.#halt] : []);
  }

  /** A full disk holds the proceeding up until there is room, so that no paid reply is lost. */
  async #record(decide: Decide): Promise<void> {
    while (true) {
      try {
        return void await this.journal.record(decide);
      } catch (error) {
        const full = error instanceof Refusal && error.code === "no-room";
        if (!full || this.#stop.signal.aborted) throw error;
        this.services.publish({ type: "trouble", message: error.message });
        await new Promise((done) => setTimeout(done, FULL_DISK_RETRY_MS));
      }
    }
  }

  /** Until a call ends, the owner pauses or stops it, or `awakeNow()` reaches `until`. */
  async #sleep(until = Infinity): Promise<void> {
    const cancel = until < Infinity ? alarmAt(() => until, this.#wake.resolve) : undefined;
    await this.#wake.promise;
    cancel?.();
    this.#wake = Promise.withResolvers();
  }
}
