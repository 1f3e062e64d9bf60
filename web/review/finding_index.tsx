import type { ListedFinding } from "../../src/rules/review/findings.ts";
import { LookBadge } from "../proceeding/looks.tsx";
import { Badge } from "../ui/index.ts";
import { QuotePlace } from "./code.tsx";
import { FINDING_LOOKS, SEVERITY_TONES } from "./looks.ts";

/** How a finding that stands relates to the earlier review. */
export function SinceBadge({ finding: { since } }: { finding: ListedFinding }) {
  if (!since || since === "fixed") return null;
  return <Badge tone="neutral">{since === "open" ? "still open" : since}</Badge>;
}

/** A line for each finding, which leads to it. */
export function FindingIndex({ findings }: { findings: ListedFinding[] }) {
  if (!findings.length) return null;
  return (
    <ol class="plain finding-index" aria-label="Findings">
      {findings.map((finding) => (
        <li key={finding.id}>
          <a href={`#${finding.id}`}>
            <Badge tone={SEVERITY_TONES[finding.severity]}>{finding.severity}</Badge>
            <span class="serif" dir="auto">{finding.title}</span>
            <span class="row">
              <LookBadge look={FINDING_LOOKS[finding.status]} />
              <SinceBadge finding={finding} />
            </span>
            <span class="muted small">
              <QuotePlace code={finding} />
            </span>
          </a>
        </li>
      ))}
    </ol>
  );
}
