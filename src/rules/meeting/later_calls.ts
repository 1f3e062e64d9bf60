// When a member will next be called, at the pace that its council has shown.
import type { LaterCalls } from "../core/cache.ts";
import { writes } from "../core/levels.ts";
import type { Seat } from "../core/seat.ts";
import type { Settings } from "../core/settings.ts";

/** Implementing takes many requests, and then the checks run. */
const IMPLEMENTING_IN_CALLS = 10;
const NONE: LaterCalls = { count: 0, seconds: 0, latestSeconds: 0 };

export interface Outlook {
  seats: Seat[];
  settings: Pick<Settings, "floor" | "cycles" | "drafter" | "level">;
  review: boolean;
  /** Cycles completed. */
  cycles: number;
  /** How long a seat's call takes. Zero is not known. */
  secondsOf(seat: Seat): number;
  /** Whether the `auto` floor is worth preparing for. */
  mayDebate: boolean;
}

export function laterCalls(outlook: Outlook, seat: Seat, step: string): LaterCalls {
  // A draft or a ballot is a member's last call, unless something goes against the candidate.
  if (step !== "opening" && step !== "floor") return NONE;
  const { seats, settings, secondsOf } = outlook;
  const slowest = Math.max(...seats.map(secondsOf));
  const draft = slowest * (writes(settings.level) ? IMPLEMENTING_IN_CALLS : 1);
  const untilBallot = seat.id === settings.drafter ? 0 : draft;
  const cyclesLeft = step === "opening" ? settings.cycles : settings.cycles - outlook.cycles - 1;
  const count = cyclesLeft > 0 ? 2 : 1;
  if (settings.floor === "auto" && step === "opening") {
    const seconds = slowest + untilBallot;
    const debates = outlook.mayDebate && !outlook.review;
    return { count: debates ? count : 1, seconds, latestSeconds: seconds };
  }
  const cycle = settings.floor === "turns"
    ? seats.reduce((sum, each) => sum + (secondsOf(each) || slowest), 0)
    : slowest;
  // The `auto` floor does not call a member again once it agrees.
  const unheard = settings.floor === "auto" ? Math.max(0, cyclesLeft) * cycle : 0;
  const latestSeconds = cycle + unheard + Math.max(untilBallot, slowest);
  return { count, seconds: cycle, latestSeconds };
}
