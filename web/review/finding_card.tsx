import { nameOf } from "../../src/rules/core/proceeding.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import type { ListedFinding } from "../../src/rules/review/findings.ts";
import { EntryLink } from "../meeting/spotlight.tsx";
import { LookBadge, Speaker } from "../proceeding/looks.tsx";
import { Badge, Disclosure, Facts, list } from "../ui/index.ts";
import { Markdown } from "../ui/markdown.tsx";
import { CodeBlock, LookupBadge, QuoteExcerpt, QuotePlace } from "./code.tsx";
import { DismissButton } from "./dismissals.tsx";
import { SinceBadge } from "./finding_index.tsx";
import { FixButton } from "./fix.tsx";
import { FINDING_LOOKS, SEVERITY_TONES } from "./looks.ts";
import { ProofView } from "./proof.tsx";
import { RulingView } from "./ruling.tsx";

interface Props {
  meeting: Meeting;
  /** One that was set aside has a reason. */
  finding: ListedFinding & { reason?: string };
  /** It stands under its lines in the diff, so it need not show them. */
  inDiff?: boolean;
}

const prose = (text?: string | null) => text && <Markdown text={text} />;

export function FindingCard({ meeting, finding, inDiff }: Props) {
  const { id, title, severity, status, blocking, proof, reason } = finding;
  const tone = reason === undefined ? SEVERITY_TONES[severity] : "neutral";
  return (
    <article
      id={id}
      class="finding stack tight"
      data-tone={tone}
      aria-labelledby={`${id}-title`}
      tabIndex={-1}
    >
      <div class="row">
        <Badge tone={tone}>{severity}{blocking && ", blocking"}</Badge>
        <LookBadge look={FINDING_LOOKS[status]} />
        <SinceBadge finding={finding} />
        <div class="row finding-actions">
          <a class="small muted" href={`#${id}`}>{id}</a>
          {reason === undefined && <DismissButton meeting={meeting} finding={id} />}
          {reason === undefined && <FixButton meeting={meeting} findings={[id]} />}
        </div>
      </div>
      <h3 id={`${id}-title`} dir="auto">{title}</h3>
      <p class="small">
        <QuotePlace code={finding} /> <LookupBadge code={finding} />
      </p>
      {!inDiff && <QuoteExcerpt code={finding} />}
      {finding.found.evidence !== "not-found" && (
        <Disclosure lazy summary="As quoted">
          <CodeBlock text={finding.quote} />
        </Disclosure>
      )}
      <Facts
        rows={[
          ["Set aside", prose(reason)],
          ["Why", prose(finding.why)],
          ["The fix", prose(finding.fix)],
          [
            "Proof",
            proof && <ProofView key="proof" proof={proof} ofChange={!!meeting.workspace?.change} />,
          ],
          [
            finding.blind ? "Found blind" : "Raised by",
            <Finders key="finders" meeting={meeting} finding={finding} />,
          ],
          [
            "Rulings",
            finding.rulings.length > 0 && (
              <Rulings key="rulings" meeting={meeting} finding={finding} />
            ),
          ],
          ["Its finder", finding.answer !== reason && prose(finding.answer)],
        ]}
      />
    </article>
  );
}

function Finders({ meeting, finding: { foundBy, foundEarlierBy, entry, duplicates } }: Props) {
  return (
    <div class="stack tight">
      <div class="row small">
        {foundEarlierBy
          ? `${list(foundEarlierBy)}, in an earlier review`
          : foundBy.map((seat) => <Speaker key={seat} proceeding={meeting} by={seat} />)}
        {entry && <EntryLink class="muted" entry={entry} />}
      </div>
      {duplicates.map((other) => (
        <Disclosure
          key={other.id}
          lazy
          summary={`As ${nameOf(meeting, other.by)} put it in ${other.id}: ${other.title}`}
        >
          <p class="small">
            {other.severity} <QuotePlace code={other} /> <LookupBadge code={other} />
          </p>
          {prose(other.why)}
          {prose(other.fix)}
        </Disclosure>
      ))}
    </div>
  );
}

function Rulings({ meeting, finding }: Props) {
  return (
    <ul class="plain stack rulings">
      {finding.rulings.map((ruling) => (
        <RulingView key={`${ruling.by} ${ruling.finding}`} ruling={ruling}>
          <Speaker proceeding={meeting} by={ruling.by} />
          {ruling.finding !== finding.id && <span class="muted">on {ruling.finding}</span>}
        </RulingView>
      ))}
    </ul>
  );
}
