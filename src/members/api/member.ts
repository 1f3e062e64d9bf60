// A member reached through a provider's API.
import type { TestStage } from "../../contract/connection.ts";
import { sleepAwake } from "../../host/awake.ts";
import { messageOf } from "../../lib/errors.ts";
import { type Fault, NO_USAGE, type Source, type Usage } from "../../rules/core/call.ts";
import type { Price } from "../../rules/core/seat.ts";
import type { Call, Member, Reply } from "../member.ts";
import { Retries } from "../retries.ts";
import { usageOf, worstCost } from "./billing.ts";
import { exchange } from "./exchange.ts";
import { clippedLine, failure, ProviderError } from "./faults.ts";
import { LEAST_OUTPUT } from "./quirks.ts";
import { stillCalling } from "./stream.ts";
import { ToolLoop } from "./tool_loop.ts";
import type { ApiTarget } from "./vendors.ts";

export interface ApiReply extends Reply {
  /** Set whenever `fault` is. */
  failedAt?: TestStage;
}

export interface ApiMember extends Member {
  speak(call: Call): Promise<ApiReply>;
}

const USUAL_PATIENCE_MS = 60_000;

export const apiMember = (target: ApiTarget, price: Price | null): ApiMember => ({
  async speak(call) {
    const reply: Reply = { text: "", usage: NO_USAGE, sources: [] };
    try {
      await converse(
        { ...target, onBytes: call.onKeepAlive, trace: call.trace },
        price,
        call,
        reply,
      );
      return reply;
    } catch (error) {
      const known = error instanceof ProviderError ? error : undefined;
      const fault: Fault = call.signal.aborted
        ? { kind: "stopped", message: "The call was stopped before the reply was complete." }
        : known?.fault ?? { kind: "final", message: clippedLine(messageOf(error), target) };
      return { ...reply, fault, failedAt: known?.failedAt ?? "reach" };
    }
  },
});

/** Fills `reply` in as it goes, so that a failure keeps what was said and spent. */
async function converse(target: ApiTarget, price: Price | null, call: Call, reply: Reply) {
  const loop = new ToolLoop(target, call);
  const lifetime = call.cache?.lifetime;
  let retries: Retries | undefined;
  let spent = 0;
  while (true) {
    call.signal.throwIfAborted();
    const { messages: later, mayUseTools, tokens } = loop;
    const room = Math.max(target.contextTokens - tokens, LEAST_OUTPUT);
    const maxOutputTokens = Math.min(call.maxOutputTokens, room);
    const request = { prompt: tokens, output: maxOutputTokens, research: call.research, lifetime };
    const worst = price ? worstCost(target, price, request) : 0;
    if (later.length && spent + worst > (call.spendCap ?? Infinity)) {
      const message = "Another request could have passed the dollar limit. Raise it and resume.";
      throw failure("stopped", message);
    }

    if (later.length) await call.meter?.begin(worst);
    const result = await exchange(target, call, { later, mayUseTools, maxOutputTokens });
    const usage = result.turnedAway ? NO_USAGE : usageOf(target, price, { ...result, lifetime });
    spent += usage.cost ?? worst;
    reply.usage = sumOf(reply.usage, usage);
    reply.sources = mergeSources(reply.sources, result.sources);
    reply.text = result.text;
    await call.meter?.end(usage, !!(later.length || result.toolCalls.length || result.paused));

    if (result.error) {
      // The engine's retry would begin a tool loop anew, so a passing fault within one is met here.
      if (result.error.fault.kind !== "passing" || !later.length) throw result.error;
      retries ??= new Retries(call.patienceMs ?? USUAL_PATIENCE_MS);
      await waitOut(retries.after(result.error.fault, !!result.text), call);
    } else if (!result.toolCalls.length && !result.paused) {
      if (result.text.trim()) return;
      throw failure("unreadable", "The model ended its reply without giving an answer.");
    } else if (mayUseTools) {
      retries = undefined;
      if (result.text) call.onText("\n\n");
      // The provider's own count also covers what its search put into the context.
      loop.tokens = Math.max(loop.tokens, Math.min(usage.input, target.contextTokens));
      await loop.advance(await result.replay(), result.toolCalls);
    } else {
      throw stillCalling();
    }
  }
}

async function waitOut(fault: Fault, { signal, onWait }: Call): Promise<void> {
  signal.throwIfAborted();
  if (fault.waitMs === undefined) throw new ProviderError(fault);
  const over = sleepAwake(fault.waitMs, signal);
  onWait?.(fault, over);
  await over;
}

const sumOf = (a: Usage, b: Usage): Usage => ({
  input: a.input + b.input,
  cachedInput: a.cachedInput + b.cachedInput,
  output: a.output + b.output,
  cost: a.cost === null || b.cost === null ? null : a.cost + b.cost,
});

function mergeSources(known: Source[], found: Source[]): Source[] {
  const byUrl = new Map<string, Source>();
  for (const source of [...known, ...found]) {
    byUrl.set(source.url, { ...byUrl.get(source.url), ...source });
  }
  return [...byUrl.values()];
}
