// The list of findings that every report gives, made from the ledger.
import { plural } from "../../lib/format.ts";
import { SEVERITIES } from "../core/levels.ts";
import { type BaseProceeding, nameOf } from "../core/proceeding.ts";
import type { Settings } from "../core/settings.ts";
import type { Severity } from "../core/workspace.ts";
import { listsOnlyTheDraft } from "../rules_1.ts";
import { duplicateGroups } from "./duplicates.ts";
import type { CodeQuote, Proof, ProofResult } from "./events.ts";
import { type FindingLedger, type GivenRuling, type KeptFinding, reproduces } from "./ledger.ts";
import { proofNotRun } from "./proofs.ts";
import {
  type FindingStatus,
  findingStatus,
  rulingsThat,
  STANDING_STATUSES,
  stillStands,
} from "./status.ts";
import { type Following, recallOf } from "./recall.ts";

/** A finding in its finder's words. */
export interface FindingText extends CodeQuote {
  id: string;
  title: string;
  severity: Severity;
  why: string;
  fix: string;
  replacement?: string;
  /** The finder's seat, and the entry in which it raised the finding. */
  by: string;
  entry: string;
}

export interface ListedFinding extends FindingText {
  status: FindingStatus;
  /** It stands, at or above the owner's threshold. */
  blocking: boolean;
  /** Seats. If `blind`, each found it without having seen the others' findings. */
  foundBy: string[];
  blind: boolean;
  /** Those on its duplicates too. */
  rulings: GivenRuling[];
  /** What its finder said to a refutation. */
  answer: string | null;
  proof: (Proof & ProofResult) | null;
  /** The findings that were merged into it. */
  duplicates: FindingText[];
  /** How it stands to the review that this one follows, if there is one. */
  since: "new" | "open" | "fixed" | null;
  /** Its finders' names, if an earlier review found it. They may have no seat in this one. */
  foundEarlierBy?: string[];
}

export interface SetAsideFinding extends ListedFinding {
  reason: string;
}

export interface FindingList {
  findings: ListedFinding[];
  setAside: SetAsideFinding[];
}

const UNFOUNDED = "Its quote was not found, and nobody confirmed it.";

const rank = (severity: Severity): number => SEVERITIES.indexOf(severity);

const blocks = (severity: Severity, failOn: Settings["failOn"]): boolean =>
  failOn !== "none" && rank(severity) <= rank(failOn);

/** The median of what its supporters said. Of two in the middle, the graver. */
function severityOf(ledger: FindingLedger, kept: KeptFinding, group: KeptFinding[]): Severity {
  if (kept.earlier?.status) return kept.raised.severity;
  const rulings = group.flatMap((each) => each.rulings);
  const said = rulingsThat(ledger, kept, "confirm").map(({ by, severity, of }) => {
    const own = rulings.filter((ruling) => ruling.by === by);
    // A member that calls them one fault has rated that fault already.
    const ownFinding = own.some(({ ruling }) => ruling === "duplicate")
      ? group.find((each) => each.by === by)
      : undefined;
    return severity ?? ownFinding?.raised.severity ??
      own.find(({ finding }) => finding === of)?.severity ?? kept.raised.severity;
  });
  const ranks = [kept.raised.severity, ...said].map(rank).sort((a, b) => a - b);
  return SEVERITIES[ranks[Math.floor((ranks.length - 1) / 2)]];
}

function textOf({ id, by, entry, raised, foundNow }: KeptFinding): FindingText {
  const { title, severity, file, line, quote, why = "", fix = "", replacement } = raised;
  const found = foundNow ?? raised.found;
  return { id, title, severity, file, line, quote, found, why, fix, replacement, by, entry };
}

function proofOf({ raised: { proof }, proved }: KeptFinding): ListedFinding["proof"] {
  return proof ? { ...proof, ...proved ?? proofNotRun(proof, "It has yet to run.") } : null;
}

type Ranked = Pick<ListedFinding, "id" | "severity" | "status">;

const support = ({ status }: Ranked): number =>
  STANDING_STATUSES.findIndex((each) => each === status);

const inOrder = (a: Ranked, b: Ranked): number =>
  rank(a.severity) - rank(b.severity) || support(a) - support(b) ||
  Number(a.id.slice(1)) - Number(b.id.slice(1));

function sinceEarlier(group: KeptFinding[], status: FindingStatus): ListedFinding["since"] {
  const carried = group.some(({ earlier }) => earlier);
  if (stillStands(status)) return carried ? "open" : "new";
  return status === "fixed" ? "fixed" : null;
}

/** What the list is made from. */
type Listing = Pick<BaseProceeding, "rules"> & Following & {
  ledger: FindingLedger;
  settings: Settings;
};

/** A group goes by its gravest finding, so that calling one a duplicate cannot play it down. */
function listed(meeting: Listing, group: KeptFinding[]) {
  const { ledger, settings: { failOn } } = meeting;
  const ranked = group.map((kept) => ({
    kept,
    id: kept.id,
    severity: severityOf(ledger, kept, group),
    status: findingStatus(ledger, kept),
  })).sort(inOrder);
  const [{ kept: lead, severity, status }] = ranked;
  const all = ranked.map(({ kept }) => kept);
  const blind = all.some((kept) => kept.blind);
  const foundBy = [...new Set(all.filter((kept) => kept.blind === blind).map(({ by }) => by))];
  const proofs = all.map(proofOf);
  const finding: ListedFinding = {
    ...textOf(lead),
    severity,
    status: status === "unconfirmed" && foundBy.length > 1 ? "confirmed" : status,
    blocking: stillStands(status) && blocks(severity, failOn),
    foundBy: foundBy.sort(),
    blind,
    rulings: all.flatMap(({ rulings }) => rulings),
    answer: lead.answer,
    proof: proofs.find(reproduces) ?? proofs.find(Boolean) ?? null,
    duplicates: all.slice(1).map(textOf),
    since: recallOf(meeting) && sinceEarlier(all, status),
    foundEarlierBy: all.find(({ earlier }) => earlier)?.earlier?.foundBy,
  };
  return { finding, reason: lead.closed?.reason ?? UNFOUNDED };
}

/** The gravest first, then the best supported, then in the order raised. */
export function findingsOf(
  meeting: Listing,
): FindingList {
  const { ledger, settings } = meeting;
  if (listsOnlyTheDraft(meeting)) {
    const findings = ledger.findings.map((kept): ListedFinding => ({
      ...listed(meeting, [kept]).finding,
      status: "unconfirmed",
      blocking: blocks(kept.raised.severity, settings.failOn),
    }));
    return { findings, setAside: [] };
  }
  const all = duplicateGroups(ledger).map((group) => listed(meeting, group))
    .sort((a, b) => inOrder(a.finding, b.finding));
  return {
    findings: all.map(({ finding }) => finding).filter(({ status }) => stillStands(status)),
    setAside: all.filter(({ finding }) => !stillStands(finding.status))
      .map(({ finding, reason }) => ({ ...finding, reason })),
  };
}

export const finderNames = (meeting: BaseProceeding, finding: ListedFinding): string[] =>
  finding.foundEarlierBy ?? finding.foundBy.map((seat) => nameOf(meeting, seat));

/** "2 findings, none blocking". It does not say whether the review was whole. */
export function findingsHeadline({ findings }: Pick<FindingList, "findings">): string {
  if (!findings.length) return "No findings";
  const blocking = findings.filter((finding) => finding.blocking);
  const disputed = blocking.filter(({ status }) => status === "disputed").length;
  return `${plural(findings.length, "finding")}, ${blocking.length || "none"} blocking${
    disputed ? ` (${disputed} disputed)` : ""
  }`;
}
