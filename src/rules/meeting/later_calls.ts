// When a member will next be called, at the pace that its council has shown.
import { cacheLasts, type LaterCalls } from "../core/cache.ts";
import { writes } from "../core/levels.ts";
import type { Seat } from "../core/seat.ts";
import type { Settings } from "../core/settings.ts";
import type { Floor } from "./state.ts";

/** Implementing takes many requests, and then the checks run. */
const IMPLEMENTING_IN_CALLS = 10;
const NONE: LaterCalls = { count: 0, seconds: 0, latestSeconds: 0 };

export interface Outlook {
  seats: Seat[];
  settings: Pick<Settings, "floor" | "cycles" | "drafter" | "level">;
  review: boolean;
  floor: Pick<Floor, "cycles" | "spoken">;
  /** How long a seat's call takes. Zero is not known. */
  secondsOf(seat: Seat): number;
  /** Whether the `auto` floor is worth preparing for. */
  mayDebate: boolean;
}

export function laterCalls(outlook: Outlook, seat: Seat, step: string): LaterCalls {
  // A draft or a ballot is a member's last call, unless something goes against the candidate.
  if (step !== "opening" && step !== "floor") return NONE;
  const { seats, settings, floor, secondsOf } = outlook;
  const slowest = Math.max(...seats.map(secondsOf));
  const draft = slowest * (writes(settings.level) ? IMPLEMENTING_IN_CALLS : 1);
  const untilBallot = seat.id === settings.drafter ? 0 : draft;
  const cyclesLeft = step === "opening" ? settings.cycles : settings.cycles - floor.cycles - 1;
  const count = cyclesLeft > 0 ? 2 : 1;
  if (settings.floor === "auto" && step === "opening") {
    const seconds = slowest + untilBallot;
    const debates = outlook.mayDebate && !outlook.review;
    return { count: debates ? count : 1, seconds, latestSeconds: seconds };
  }
  if (settings.floor === "turns") {
    const inTurn = (speakers: Seat[]) =>
      speakers.reduce((sum, each) => sum + (secondsOf(each) || slowest), 0);
    const restOfCycle = inTurn(seats.filter(({ id }) => !floor.spoken.includes(id)));
    const speaksNext = step === "opening" && seat.id === seats[0].id;
    // An hour has to pay by the later cycles too.
    const seconds = speaksNext && cacheLasts("5m", slowest) ? slowest : inTurn(seats);
    return { count, seconds, latestSeconds: Math.max(seconds, restOfCycle + untilBallot) };
  }
  // The `auto` floor does not call a member again once it agrees.
  const unheard = settings.floor === "auto" ? cyclesLeft * slowest : 0;
  return { count, seconds: slowest, latestSeconds: slowest + unheard + untilBallot };
}
