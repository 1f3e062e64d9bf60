// Findings that an earlier review left open. Only a proof, or every member, can call one fixed.
import { active, type Meeting } from "../meeting/state.ts";
import { lacksRuling, openFindings } from "./duties.ts";
import type { Retest } from "./fix_events.ts";
import { type KeptFinding, newFinding, reproduces } from "./ledger.ts";
import { READERS_NEEDED } from "./part_room.ts";
import { recallOf, searchScope } from "./recall.ts";
import type { ReviewRecall } from "./recall_events.ts";
import { rulingsThat } from "./status.ts";

export function takeRecall(meeting: Meeting, recall: ReviewRecall): void {
  meeting.recall = recall;
  meeting.ledger.numbered = recall.numbered;
  // No entry of this review raised them, or ruled on them.
  meeting.ledger.findings = recall.findings.map((carried) => ({
    ...newFinding({ ...carried, entry: "" }),
    ...carried,
    rulings: carried.rulings.map((ruling) => ({ ...ruling, entry: "" })),
  }));
  if (recall.findings.length) meeting.retests = "due";
  if (searchScope(recall) !== "nothing") return;
  for (const standing of meeting.standings) standing.opened = true;
}

/** Has members rule on a carried finding, though it was to keep its status. */
export function reopenCarried(kept: KeptFinding): void {
  if (!kept.earlier?.status) return;
  kept.earlier = { ...kept.earlier, status: null };
  kept.rulings = [];
}

/** A quote that is gone proves nothing: the line may only have been reworded. */
export function retestCarried(
  meeting: Meeting,
  kept: KeptFinding,
  { found, exitCode }: Retest,
): void {
  kept.foundNow = found ?? null;
  // A proof that passes on the very code on which it failed is unsteady, and shows no fix.
  const isFixed = exitCode === 0 && recallOf(meeting)?.changed !== false;
  kept.closed = isFixed ? { status: "fixed", reason: "Its proof now passes." } : null;
  if (exitCode === 0 && !isFixed) reopenCarried(kept);
  // Its proof is run on both sides again, for those who rule on it.
  if (!kept.closed && !kept.earlier?.status) kept.proved = null;
}

/** A member that finds the fault in reworded code says where it is now. */
function followQuote(meeting: Meeting, kept: KeptFinding): void {
  if (kept.foundNow?.evidence !== "not-found") return;
  const place = rulingsThat(meeting.ledger, kept, "confirm").flatMap(({ evidence }) => evidence)
    .find(({ found }) => found.evidence !== "not-found" && !found.deleted);
  if (place) Object.assign(kept, { raised: { ...kept.raised, ...place }, foundNow: null });
}

export function settleCarried(meeting: Meeting): void {
  const seats = active(meeting).map(({ seat }) => seat);
  for (const kept of openFindings(meeting.ledger)) {
    if (!kept.earlier || kept.earlier.status) continue;
    followQuote(meeting, kept);
    const allRefute = kept.rulings.length >= READERS_NEEDED &&
      kept.rulings.every(({ ruling }) => ruling === "refute") &&
      !seats.some((seat) => lacksRuling(kept, seat));
    if (!allRefute || reproduces(kept.proved)) continue;
    kept.closed = kept.earlier.mayBeFixed
      ? { status: "fixed", reason: "Every member rules that it is gone. No proof has shown more." }
      : { status: "withdrawn", reason: "Every member now refutes it." };
  }
}
