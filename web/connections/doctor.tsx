import { useState } from "preact/hooks";
import type { Diagnosis } from "../../src/contract/connection.ts";
import { api, read } from "../api.ts";
import { ActionButton, Section } from "../ui/index.ts";
import { TestStages } from "./trial.tsx";

const STATUSES = { ok: "passed", absent: "skipped", problem: "failed" } as const;

export function Doctor() {
  const [found, setFound] = useState<Diagnosis[]>([]);
  const examine = async () => setFound(await read(api.doctor.$get()));
  return (
    <Section
      title="Check-up"
      lead="What is installed, signed in and reachable, and what mends each gap. No model is called."
      actions={<ActionButton small act={examine}>Run the check-up</ActionButton>}
    >
      {[...Map.groupBy(found, ({ group }) => group)].map(([group, rows]) => (
        <div key={group} class="stack tight roster-group">
          <h3 class="eyebrow">{group}</h3>
          <TestStages
            label={group}
            checks={rows.map((row) => ({ ...row, status: STATUSES[row.status] }))}
          />
        </div>
      ))}
    </Section>
  );
}
