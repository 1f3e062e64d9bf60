// One call to one member, from the question to the event that records it.
import type { LiveUpdate } from "../contract/live.ts";
import { jumpBetween, type Moment, thisMoment } from "../host/awake.ts";
import { gatedMember } from "../members/gated.ts";
import type { Member, ToolResult } from "../members/member.ts";
import { TOKENS_PER_TOOL } from "../prompts/prompt.ts";
import type { Slot } from "../rules/core/batch.ts";
import type { Activity, Fault } from "../rules/core/call.ts";
import type { Replied } from "../rules/core/events.ts";
import { noneOf } from "../rules/core/images.ts";
import type { Effort } from "../rules/core/levels.ts";
import type { BaseProceeding } from "../rules/core/proceeding.ts";
import type { Advice } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";
import { Gate } from "../security/secrets/gate.ts";
import { hideWithin } from "../security/secrets/record.ts";
import { CallTimer } from "./call_timer.ts";
import type { Question } from "./driver.ts";
import { effortOf, outputRoom } from "./sizing.ts";
import { CallMeter, type RecordEvent } from "./meter.ts";

/** Far above any output limit: only a broken server sends more. */
const MAX_REPLY_CHARACTERS = 2_000_000;
const RAN_ON: Fault = { kind: "final", message: "The reply ran on without end." };
/** A connection seldom outlives a sleep this long, and may die without a sign. */
const LONG_SLEEP_MS = 30_000;

/** Tells viewers that a seat is waiting, as a retried fault says. */
export function waiting(seat: string, { message, waitMs = 0 }: Fault): LiveUpdate {
  return {
    type: "waiting",
    seat,
    wait: { cause: message, ms: waitMs, until: Date.now() + waitMs },
  };
}

const requestTokens = ({ promptTokens, tools }: Question): number =>
  promptTokens + tools.length * TOKENS_PER_TOOL;

/** The most that a call's first request can cost. The price list is heavy, so it is loaded late. */
async function worstCase(seat: Seat, question: Question, output: number): Promise<number> {
  const { type, model, price, subscription, overageCost = 0 } = seat;
  if (subscription && !overageCost || !price || type === "scripted") return overageCost;
  const { worstCost } = await import("../members/api/billing.ts");
  const request = { prompt: requestTokens(question), output, research: question.research };
  return worstCost({ type, model }, price, { ...request, lifetime: question.cache?.lifetime });
}

export class Attempt {
  #capped = false;
  #cut = new AbortController();
  #cutBecause: Fault | undefined;
  #timer: CallTimer | undefined;
  #streamed = 0;
  #meter: CallMeter | undefined;
  /** Its share of the dollars that a cost limit has left over. */
  #spare = 0;

  private constructor(
    readonly seat: Seat,
    readonly slot: Slot,
    readonly question: Question,
    private maxOutputTokens: number,
    private effort: Effort | undefined,
    /** The most that its first request can cost. */
    private worst: number,
  ) {}

  static async plan(
    seat: Seat,
    slot: Slot,
    question: Question,
    state: BaseProceeding,
  ): Promise<Attempt> {
    const room = outputRoom(state, seat, slot, question.promptTokens);
    const effort = effortOf(seat, state.settings);
    return new Attempt(seat, slot, question, room, effort, await worstCase(seat, question, room));
  }

  /** The dollars that a cost limit must leave for the rest of this call. */
  get reserved(): number {
    return Math.max(0, this.worst + this.#spare - (this.#meter?.recorded ?? 0));
  }

  /** A call with tools makes many requests, and overage may have no price: they get `spare` too. */
  capSpending(spare: number): void {
    this.#capped = this.worst > 0;
    const { tools, boundary, research } = this.question;
    const openEnded = tools.length || boundary || research || this.seat.subscription;
    if (this.#capped && openEnded) this.#spare = spare;
  }

  /** A local server answers one request at a time, so the turn limit restarts when the one ahead ends. */
  afterWaitingFor(other: Seat): void {
    const sameServer = other.type === "compatible" && this.seat.type === "compatible" &&
      other.recipient === this.seat.recipient;
    if (sameServer && !this.#streamed) this.#timer?.restart();
  }

  async make(
    member: Member,
    context: { cacheKey: string; stop: AbortSignal; timeLimit: number; record: RecordEvent },
    publish: (update: LiveUpdate) => void,
  ): Promise<Replied> {
    const { prompt, research, tools, boundary, schema, unread, images } = this.question;
    const seat = this.seat.id;
    const activity: Activity[] = [];
    const results: ToolResult[] = [];
    const meter = this.#meter = new CallMeter(this.seat, context.record, this.#capped);
    await meter.begin(this.seat.tools === "moot" ? this.worst : this.reserved);
    publish({ type: "speaking", seat });
    const began = thisMoment();
    const times = { ...this.question, timeLimit: context.timeLimit };
    const timer = this.#timer = new CallTimer(times, (why) => this.#timeOut(why, began));
    const reply = await gatedMember(member, this.question.gate ?? new Gate()).speak({
      prompt,
      research,
      tools: tools.map((tool) => ({
        ...tool,
        run: (input, signal) => timer.during(tool.run(input, signal)),
      })),
      boundary,
      cacheKey: context.cacheKey,
      cache: this.question.cache,
      spendCap: this.#capped ? this.reserved : undefined,
      meter,
      countFactor: this.seat.countFactor,
      maxOutputTokens: this.maxOutputTokens,
      effort: this.effort,
      schema: this.slot.correction ? schema?.() : undefined,
      signal: AbortSignal.any([context.stop, this.#cut.signal]),
      patienceMs: this.question.seconds * 1000,
      onWait: async (fault, over) => {
        publish(waiting(seat, hideWithin(fault)));
        await timer.during(over);
        publish({ type: "waiting", seat, wait: null });
      },
      onWork: () => timer.sawWork(),
      onKeepAlive: () => timer.sawKeepAlive(),
      onText: (text) => {
        timer.sawWork();
        if ((this.#streamed += text.length) <= MAX_REPLY_CHARACTERS) {
          publish({ type: "text", seat, text });
        } else this.#cutOff(RAN_ON);
      },
      onToolResult: (result) => results.push(result),
      onActivity: (used) => {
        timer.sawWork();
        activity.push(used);
        publish({ type: "activity", seat, activity: used });
      },
    }).finally(() => timer.cancel());
    const tooLong = reply.text.length > MAX_REPLY_CHARACTERS;
    const fault = tooLong ? RAN_ON : reply.fault && this.#judge(reply.fault, context.stop);
    const text = reply.text.slice(0, MAX_REPLY_CHARACTERS);
    const { prose, move, problem } = await this.question.read(text, results);
    const salvaged = (fault || problem) && await this.question.salvage?.(text);
    const read = fault || problem ? [] : await this.question.filesRead?.(results) ?? [];
    return {
      type: "replied",
      seat,
      prose,
      ...fault
        ? { fault }
        : problem
        ? { fault: { kind: "unreadable", message: problem } }
        : { move },
      ...salvaged && { salvaged },
      usage: reply.usage,
      ...await meter.close(reply.usage, research ? null : requestTokens(this.question)),
      ...reply.sources.length && { sources: reply.sources },
      ...activity.length && { activity },
      ...unread.length && { unread },
      ...images && { images: reply.droppedImages ? noneOf(images) : images },
      ...read.length && { read },
    };
  }

  #judge(fault: Fault, stop: AbortSignal): Fault {
    if (stop.aborted) return { kind: "stopped", message: "The meeting was stopped." };
    return this.#cutBecause ?? fault;
  }

  #timeOut(why: Advice, began: Moment): void {
    const slept = jumpBetween(began, thisMoment()) > LONG_SLEEP_MS && !this.question.implementing;
    const lost = "The connection went silent after this machine had slept.";
    this.#cutOff(slept ? { kind: "passing", message: lost } : { kind: "timeout", ...why });
  }

  #cutOff(fault: Fault): void {
    this.#cutBecause ??= fault;
    this.#cut.abort();
  }
}
