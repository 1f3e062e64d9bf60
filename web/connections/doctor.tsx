import { useState } from "preact/hooks";
import type { ConnectionView } from "../../src/contract/connection.ts";
import { api, read } from "../api.ts";
import { Button, ErrorNotice, returns, Section, useLoad } from "../ui/index.ts";
import { TestStages } from "./trial.tsx";

const STATUSES = { ok: "passed", absent: "skipped", problem: "failed" } as const;

/** Once it has been run, it runs again after each change on the page or outside the browser. */
export function Doctor({ connections }: { connections: ConnectionView[] }) {
  const [asked, setAsked] = useState(0);
  const { data: found = [], error, loading } = useLoad(
    async () => asked ? await read(api.doctor.$get()) : [],
    [asked, connections, returns.value],
  );
  return (
    <Section
      title="Check-up"
      lead="What is installed, signed in and reachable, and what mends each gap. No model is called."
      actions={
        <Button small busy={asked > 0 && loading} onClick={() => setAsked(asked + 1)}>
          Run the check-up
        </Button>
      }
    >
      <ErrorNotice error={error} />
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
