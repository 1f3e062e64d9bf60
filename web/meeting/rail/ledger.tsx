import { quoteAsRead } from "../../../src/lib/markdown_marks.ts";
import { nameOf } from "../../../src/rules/core/proceeding.ts";
import type { Meeting, Objection } from "../../../src/rules/meeting/state.ts";
import { Badge } from "../../ui/index.ts";
import { EntryLink } from "../spotlight.tsx";

export function ObjectionState({ objection: { status, closedIn } }: { objection: Objection }) {
  if (!closedIn) return <Badge tone="bad">Open</Badge>;
  return (
    <EntryLink class="badge-link" entry={closedIn}>
      <Badge tone="good" icon="check">
        {status === "resolved" ? "Resolved" : "Withdrawn"} in {closedIn}
      </Badge>
    </EntryLink>
  );
}

/** Every objection with its condition and state, the open ones first. */
export function Ledger({ meeting }: { meeting: Meeting }) {
  if (!meeting.objections.length) return <p class="muted">Nobody has objected.</p>;
  const objections = meeting.objections.toSorted((a, b) =>
    Number(!!a.closedIn) - Number(!!b.closedIn)
  );
  return (
    <ol class="ledger stack plain" aria-label="Objections">
      {objections.map((objection) => {
        const { id, by, target, raisedIn, claim, condition, labels } = objection;
        return (
          <li key={id}>
            <div class="row spread">
              <EntryLink entry={raisedIn}>Objection {id}</EntryLink>
              <ObjectionState objection={objection} />
            </div>
            <p class="muted">
              {nameOf(meeting, by)}
              {target && ` to ${nameOf(meeting, target)}`}: <q dir="auto">{quoteAsRead(claim)}</q>
            </p>
            {condition && (
              <p dir="auto">
                <span class="muted">Condition:</span> {condition}
              </p>
            )}
            {labels.length > 0 && <p class="toned" data-tone="warn">{labels.join("; ")}</p>}
          </li>
        );
      })}
    </ol>
  );
}
