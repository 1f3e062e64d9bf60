// Where one finding stands, by its quote, its proof and the rulings on it.
import type { RulingKind } from "./events.ts";
import {
  type FindingLedger,
  type GivenRuling,
  type KeptFinding,
  keptFinding,
  reproduces,
} from "./ledger.ts";

/** The best supported first. */
export const STANDING_STATUSES = ["reproduced", "confirmed", "unconfirmed", "disputed"] as const;
export const SET_ASIDE_STATUSES = ["withdrawn", "dismissed", "fixed", "unfounded"] as const;
export type FindingStatus = typeof STANDING_STATUSES[number] | typeof SET_ASIDE_STATUSES[number];

export const stillStands = (status: FindingStatus): boolean =>
  STANDING_STATUSES.some((standing) => standing === status);

export const quoteIsMissing = ({ raised }: KeptFinding): boolean =>
  raised.found.evidence === "not-found";

/** To call a finding a duplicate is to say of it what one said of the other. */
function meaningOf(ledger: FindingLedger, { ruling, of, by }: GivenRuling): RulingKind {
  if (ruling !== "duplicate") return ruling;
  const other = keptFinding(ledger, of);
  if (!other || other.closed) return "unsure";
  if (other.by === by) return "confirm";
  return other.rulings.find((each) => each.by === by)?.ruling ?? "unsure";
}

export const rulingsThat = (
  ledger: FindingLedger,
  { rulings, by }: KeptFinding,
  meaning: "confirm" | "refute",
): GivenRuling[] =>
  rulings.filter((ruling) => meaningOf(ledger, ruling) === meaning)
    // A finder that stands by its finding is no second opinion.
    .filter((ruling) => meaning === "refute" || ruling.by !== by);

export function findingStatus(ledger: FindingLedger, kept: KeptFinding): FindingStatus {
  if (kept.closed) return kept.closed.status;
  if (kept.earlier?.status) return kept.earlier.status;
  const confirmed = rulingsThat(ledger, kept, "confirm").length > 0;
  const reproduced = reproduces(kept.proved);
  const proofIsDue = !!kept.raised.proof && !kept.proved;
  const hasSupport = confirmed || reproduced || proofIsDue || !!kept.earlier;
  if (quoteIsMissing(kept) && !hasSupport) return "unfounded";
  if (rulingsThat(ledger, kept, "refute").length) return "disputed";
  return reproduced ? "reproduced" : confirmed ? "confirmed" : "unconfirmed";
}
