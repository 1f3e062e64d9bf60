// One call to a CLI: in the seat's conversation where there is one, and else with the whole prompt.
import type { Fault } from "../../rules/core/call.ts";
import type { Call, Reply } from "../member.ts";
import { AFTER_REFUSAL } from "../outages.ts";
import type { CliCall, CliOutcome, CliSeat } from "./adapter.ts";
import { ADAPTERS, cliCallIn } from "./call.ts";
import { sweepAfter } from "./confinement.ts";
import { Conversation } from "./conversation.ts";
import { cliFault } from "./faults.ts";
import { openWorkdir, type Workdir } from "./program.ts";
import { costAt } from "./reply.ts";

/** Every event that a CLI prints shows that it is at work. */
const reportingWork = ({ workdir, run }: CliCall, { onWork }: Call): CliCall => ({
  workdir,
  run: (launch) =>
    run({
      ...launch,
      onStdout: launch.onStdout && ((chunk) => {
        onWork?.();
        launch.onStdout?.(chunk);
      }),
    }),
});

async function runTurn(
  seat: CliSeat,
  call: Call,
  workdir: Workdir,
  conversation?: Conversation,
): Promise<{ reply: Reply; outcome: CliOutcome }> {
  const adapter = ADAPTERS[seat.type];
  const program = await cliCallIn(seat.type, workdir, call.trace, conversation?.home.env);
  await using _sweep = sweepAfter(call.boundary);
  const prompt = conversation?.unsent(call.prompt) ?? call.prompt;
  const session = conversation?.session;
  const outcome = await adapter
    .speak(reportingWork(program, call), seat, { ...call, prompt }, session)
    .finally(() => conversation?.home.settle?.());
  const fault = cliFault(adapter, outcome, outcome.exit);
  const { text, sources, droppedImages } = outcome;
  const usage = session ? adapter.usageSince(session.usage, outcome.usage) : outcome.usage;
  const cost = seat.subscription && !usage.overage ? 0 : usage.cost ?? costAt(seat.price, usage);
  return {
    outcome,
    reply: {
      text,
      sources,
      usage: { ...usage, cost },
      ...fault && { fault },
      ...droppedImages && { droppedImages },
    },
  };
}

async function speakOnce(seat: CliSeat, call: Call): Promise<Reply> {
  await using workdir = await openWorkdir();
  return (await runTurn(seat, call, workdir)).reply;
}

/** The conversation is kept only if the turn ends well. */
async function speakIn(conversation: Conversation, seat: CliSeat, call: Call): Promise<Reply> {
  let kept = false;
  try {
    const { reply, outcome } = await runTurn(seat, call, conversation.workdir, conversation);
    kept = !reply.fault && !reply.droppedImages &&
      await conversation.advance(call, outcome).catch(() => false);
    return reply;
  } finally {
    if (kept) await call.keeping?.contexts.put(conversation);
    else await conversation[Symbol.asyncDispose]();
  }
}

/** A fault that the engine would not try again, though the kept context may be its only cause. */
const mayBeOfContext = ({ kind, message }: Fault): boolean =>
  kind === "unfit" || kind === "final" && !message.includes(AFTER_REFUSAL);

/** Null if the whole prompt is to be sent. */
async function carryOn(seat: CliSeat, call: Call): Promise<Reply | null> {
  if (!call.keeping) return null;
  const { contexts, contextTokens } = call.keeping;
  const conversation = contexts.take((kept): kept is Conversation =>
    kept instanceof Conversation && kept.leadsTo(seat, call)
  );
  if (!conversation) return null;
  if (!await conversation.prepare(call, contextTokens)) {
    await conversation[Symbol.asyncDispose]();
    return null;
  }
  let worked = false;
  const reply = await speakIn(conversation, seat, {
    ...call,
    onActivity(activity) {
      worked = true;
      call.onActivity(activity);
    },
  });
  if (!reply.fault || !mayBeOfContext(reply.fault)) return reply;
  if (!worked && !reply.text && !reply.usage.input) return null;
  // What it spent goes on the record, and the engine asks again.
  return { ...reply, fault: { kind: "passing", message: reply.fault.message } };
}

export async function speakAsCli(seat: CliSeat, call: Call): Promise<Reply> {
  const carried = await carryOn(seat, call);
  if (carried) return carried;
  const conversation = call.keeping && await Conversation.open(ADAPTERS[seat.type], seat, call);
  return conversation ? await speakIn(conversation, seat, call) : await speakOnce(seat, call);
}
