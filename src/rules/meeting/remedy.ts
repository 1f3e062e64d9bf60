// Whether resuming could change a meeting's verdict, so that no front advises it in vain.
import { unreadRemedies, type WayForward } from "../review/coverage.ts";
import { type Meeting, openObjections } from "./state.ts";
import { isOrphaned, verdictOf } from "./verdict.ts";

const EASIEST_FIRST: WayForward[] = ["resume", "adjust"];

/** The least that would mend any of its gaps, or any objection that leaves it unsettled. */
export function remedyOf(meeting: Meeting): WayForward {
  const { code, gaps } = verdictOf(meeting);
  const unread = unreadRemedies(meeting);
  const unsettling = code === "unsettled" ? openObjections(meeting) : [];
  const remedies = [
    ...gaps.map((gap) => unread.get(gap) ?? "resume"),
    ...unsettling.map((objection) => isOrphaned(meeting, objection) ? "adjust" : "resume"),
  ];
  return EASIEST_FIRST.find((remedy) => remedies.includes(remedy)) ?? "none";
}
