// Whether resuming could change a meeting's verdict, so that no front advises it in vain.
import type { WayForward } from "../review/coverage.ts";
import { type Meeting, openObjections } from "./state.ts";
import { isOrphaned, verdictGaps, verdictOf } from "./verdict.ts";

const EASIEST_FIRST: WayForward[] = ["resume", "adjust"];

/** The least that would mend any of its gaps, or any objection that leaves it unsettled. */
export function remedyOf(meeting: Meeting): WayForward {
  const unsettling = verdictOf(meeting).code === "unsettled" ? openObjections(meeting) : [];
  const remedies = [
    ...verdictGaps(meeting).map(({ wayForward }) => wayForward),
    ...unsettling.map((objection) => isOrphaned(meeting, objection) ? "adjust" : "resume"),
  ];
  return EASIEST_FIRST.find((remedy) => remedies.includes(remedy)) ?? "none";
}
