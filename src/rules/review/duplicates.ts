// Which findings are one fault. They merge on members' word, and never so as to weaken one.
import { type FindingLedger, type KeptFinding, keptFinding } from "./ledger.ts";
import { findingStatus, stillStands } from "./status.ts";

const callersOf = ({ rulings }: KeptFinding, other: KeptFinding): string[] =>
  rulings.filter(({ ruling, of }) => ruling === "duplicate" && of === other.id).map(({ by }) => by);

function mayMerge(ledger: FindingLedger, one: KeptFinding, other: KeptFinding): boolean {
  const statuses = [one, other].map((kept) => findingStatus(ledger, kept));
  const disputed = statuses.filter((status) => status === "disputed");
  if (!statuses.every(stillStands) || disputed.length === 1) return false;
  // One member's slip must not fold a fault into another in a different file.
  const callers = new Set([...callersOf(one, other), ...callersOf(other, one)]);
  return callers.size >= (one.raised.file === other.raised.file ? 1 : 2);
}

/** Every finding is in exactly one group. */
export function duplicateGroups(ledger: FindingLedger): KeptFinding[][] {
  const groups = new Map(ledger.findings.map((kept) => [kept, [kept]]));
  const groupOf = (kept: KeptFinding) => groups.get(kept) ?? [];
  for (const kept of ledger.findings) {
    for (const { of } of kept.rulings) {
      const other = keptFinding(ledger, of);
      if (!other || groupOf(kept) === groupOf(other) || !mayMerge(ledger, kept, other)) continue;
      const merged = [...groupOf(kept), ...groupOf(other)];
      for (const member of merged) groups.set(member, merged);
    }
  }
  return [...new Set(groups.values())];
}
