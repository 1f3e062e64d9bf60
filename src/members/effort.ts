// No provider lists the efforts that a model takes, so one that is refused is lowered or left out.
import type { Effort } from "../rules/core/levels.ts";
import type { Member, Reply } from "./member.ts";
import { AFTER_REFUSAL } from "./outages.ts";

/** For the APIs that have three levels. */
export const atMostHigh = (effort: Effort): Effort =>
  effort === "xhigh" || effort === "max" ? "high" : effort;

const lower = (effort: Effort): Effort | undefined =>
  effort === "max" ? "xhigh" : effort === "xhigh" ? "high" : undefined;

/** Servers share no wording for this, but each names the parameter. A policy refusal may too. */
const mayRefuseEffort = ({ fault, usage }: Reply): boolean =>
  fault?.kind === "final" && !usage.output && /effort|reasoning|think/i.test(fault.message) &&
  !fault.message.includes(AFTER_REFUSAL);

/** By model and the effort asked for: the one that it took instead. */
const accepted = new Map<string, Effort | undefined>();

export const withEffortFallback = (member: Member, model: string): Member => ({
  async speak(call) {
    const key = `${model} ${call.effort}`;
    let effort = accepted.has(key) ? accepted.get(key) : call.effort;
    while (true) {
      const reply = await member.speak({ ...call, effort });
      if (!reply.fault) accepted.set(key, effort);
      if (!effort || !mayRefuseEffort(reply)) return reply;
      effort = lower(effort);
    }
  },
});
