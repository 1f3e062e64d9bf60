import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { finalCode } from "../../../src/rules/meeting/verdict.ts";
import { api, read } from "../../api.ts";
import { ActionButton, Chip, toastingFailure } from "../../ui/index.ts";

export function TurnedOut({ meeting }: { meeting: Meeting }) {
  const { id, session, simulated, status } = meeting;
  if (simulated || status !== "complete" || finalCode(meeting) === "incomplete") return null;
  const outcome = meeting.outcomes?.[session];
  const record = (right: boolean | null) =>
    read(api.meetings[":id"].outcome.$post({ param: { id }, json: { right, session } }));
  return (
    <div class="row" role="group" aria-labelledby="turned-out">
      <span id="turned-out" class="muted">How did this verdict turn out?</span>
      <div class="row">
        {[true, false].map((right) => (
          <Chip
            key={`${right}`}
            pressed={outcome === right}
            onClick={() => toastingFailure(() => record(right))}
          >
            {right ? "Right" : "Wrong"}
          </Chip>
        ))}
        {outcome !== undefined && (
          <ActionButton small variant="quiet" act={() => record(null)}>Clear</ActionButton>
        )}
      </div>
    </div>
  );
}
