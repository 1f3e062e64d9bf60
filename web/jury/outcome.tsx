import type { Jury } from "../../src/rules/jury/state.ts";
import type { Tally } from "../../src/rules/jury/tally.ts";
import { api } from "../api.ts";
import { ActionButton, Chip, Section, toastingFailure } from "../ui/index.ts";
import { learnt } from "./learnt.ts";
import { Reflection } from "./reflection.tsx";

export function OutcomeForm({ jury, tally }: { jury: Jury; tally: Tally }) {
  const { id, options, outcome } = jury;
  const positions = new Set([...tally.sides.map(({ position }) => position), ...options]);
  if (outcome?.position) positions.add(outcome.position);
  const record = (position: string | null) =>
    toastingFailure(() =>
      learnt(api.juries[":id"].outcome.$post({ param: { id }, json: { position } }))
    );
  return (
    <Section
      title="What turned out right?"
      lead={
        <>
          Come back when you know. It goes on the{" "}
          <a href="/jury">scoreboard</a>, and changes no weight unless you approve it.
        </>
      }
    >
      <div class="row choices" role="group" aria-label="Outcome">
        {[...positions, null].map((position) => (
          <Chip
            key={position}
            pressed={outcome?.position === position}
            onClick={() => record(position)}
          >
            {position ?? "None of them"}
          </Chip>
        ))}
        {outcome && (
          <ActionButton
            small
            variant="quiet"
            act={() => learnt(api.juries[":id"].outcome.$delete({ param: { id } }))}
          >
            Clear
          </ActionButton>
        )}
      </div>
      <Reflection about={id} />
    </Section>
  );
}
