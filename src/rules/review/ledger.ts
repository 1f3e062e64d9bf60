// Every finding that was raised. Nothing leaves the ledger: a finding is at most closed, with a reason.
import type { Proof, ProofResult, Proved, RaisedFinding, Ruling } from "./events.ts";
import type { FileLookup } from "./file_lookup.ts";
import type { FindingOrigin } from "./recall_events.ts";

export interface GivenRuling extends Ruling {
  /** The seat that ruled, and the entry in which it did. */
  by: string;
  entry: string;
}

export interface KeptFinding {
  id: string;
  /** The finder's seat, and the entry in which it raised the finding. */
  by: string;
  entry: string;
  /** It was raised in the search, before its finder had seen anyone else's. */
  blind: boolean;
  /** As its finder last put it. */
  raised: RaisedFinding;
  /** Each member's latest. */
  rulings: GivenRuling[];
  /** What its finder said to a refutation, or to a quote that was not found. */
  answer: string | null;
  /** Null while it has no proof, or its proof is due. */
  proved: ProofResult | null;
  closed: { status: "withdrawn" | "dismissed" | "fixed"; reason: string } | null;
  /** Where its quote stands, if it was looked up again after the code had changed. */
  foundNow: FileLookup | null;
  /** Seats whose ruling was on other words or other code, so that they rule again. */
  outdated: string[];
  /** Seats that were asked for a ruling or an answer, and gave none. */
  missing: string[];
  /** Those of `missing` whom the owner, by resuming, has had asked again. */
  recalled: string[];
  /** What has been put to its finder: the seats that refuted it, and `quote`. */
  challenges: string[];
  /** It was carried over from an earlier review. */
  earlier?: FindingOrigin;
  /** The ids of the dismissals at its code, and the key of the one that keeps it aside. */
  near?: string[];
  dismissal?: string;
}

/** The findings that a member must rule on, and those of its own that it must answer for. */
export interface Duties {
  rule: string[];
  answer: string[];
}

/** What one entry did to the ledger. */
export interface Contribution {
  raised: { id: string; title: string }[];
  mended: string[];
  withdrawn: string[];
  rulings: Ruling[];
  unexamined: string[];
}

export interface FindingLedger {
  /** In the order raised. Those carried over keep their ids. */
  findings: KeptFinding[];
  /** The number in the latest id. */
  numbered: number;
  /** By seat, as they stood when the latest batch was called. */
  asked: Record<string, Duties>;
  /** Seats that speak next whether or not they have duties, as the owner has spoken. */
  summoned: string[];
  /** The examination may run to this cycle, even if the settings allow fewer. */
  lastCycle: number;
}

export const emptyLedger = (): FindingLedger => ({
  findings: [],
  numbered: 0,
  asked: {},
  summoned: [],
  lastCycle: 0,
});

type Raising = Pick<KeptFinding, "by" | "entry" | "blind" | "raised">;

export const newFinding = (origin: Raising & { id: string }): KeptFinding => ({
  ...origin,
  rulings: [],
  answer: null,
  proved: null,
  closed: null,
  foundNow: null,
  outdated: [],
  missing: [],
  recalled: [],
  challenges: [],
});

export function keepFinding(ledger: FindingLedger, origin: Raising): KeptFinding {
  const kept = newFinding({ id: `f${++ledger.numbered}`, ...origin });
  ledger.findings.push(kept);
  return kept;
}

export function keptFinding(
  { findings, numbered }: FindingLedger,
  id: string | null,
): KeptFinding | undefined {
  // Only among carried findings do the numbers have gaps.
  const kept = findings[findings.length - 1 - numbered + Number(id?.slice(1))];
  return kept?.id === id ? kept : findings.find((each) => each.id === id);
}

/** `file` is the one in which the fault is said to be. */
export type ProofOfFile = Proof & { file: string };

/** Its finder is asked too whether it has been fixed, or is one that was dismissed. */
export const finderRules = ({ earlier, near }: KeptFinding): boolean => !!earlier || !!near?.length;

/** The proofs that a `prove` step must run. */
export const proofsDue = ({ findings }: FindingLedger): { finding: string; proof: ProofOfFile }[] =>
  findings.flatMap(({ id, raised: { proof, file }, proved, closed }) =>
    proof && !proved && !closed ? { finding: id, proof: { ...proof, file } } : []
  );

export function takeProofs(ledger: FindingLedger, { results }: Proved): void {
  for (const { finding, ...result } of results) {
    const kept = keptFinding(ledger, finding);
    if (!kept) throw new Error(`There is no finding ${finding}.`);
    kept.proved = result;
  }
}

/** The shell's codes for a command that it could not start or find. */
const NOT_STARTED = [126, 127];

/** It fails with the change, and passes without it. */
export const reproduces = (result: ProofResult | null): boolean =>
  !!result?.exitCode && !NOT_STARTED.includes(result.exitCode) && result.baseExitCode === 0 &&
  !result.notCounted;
