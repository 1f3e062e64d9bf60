// What an eval of questions and one of past bugs share before they start.
import type { EvalRequest } from "../../contract/eval_requests.ts";
import { DEFAULT_LIMITS } from "../../rules/core/defaults.ts";
import type { Estimate } from "../../rules/core/estimate.ts";
import { assertLimitsHold } from "../../rules/core/limits.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { SETTINGS } from "../../rules/core/setting_table.ts";
import type { Limits } from "../../rules/core/settings.ts";
import type { Particulars } from "../convene.ts";

export interface EvalPlan {
  particulars: Particulars & { procedure: "eval" };
  estimate: Estimate;
}

/** Each estimate, taken so many times. */
export function totalOf(parts: { estimate: Estimate; times: number }[]): Estimate {
  const sum = (key: "typicalCalls" | "allowance" | "low" | "high") =>
    parts.reduce((total, { estimate, times }) => total + times * estimate[key], 0);
  return {
    ...parts[0].estimate,
    typicalCalls: sum("typicalCalls"),
    allowance: sum("allowance"),
    low: sum("low"),
    high: sum("high"),
  };
}

/** The usual time limit is for one question, so it gives way unless the owner has asked for it. */
export function limitsForAll(seats: Seat[], limits: Limits, request: EvalRequest): Limits {
  assertLimitsHold(seats, limits);
  const untimed = !request.limits?.timeLimit && limits.timeLimit === DEFAULT_LIMITS.timeLimit;
  return untimed ? { ...limits, timeLimit: SETTINGS.timeLimit.max } : limits;
}
