// Setting a jury going again.
import { useState } from "preact/hooks";
import type { Limits } from "../../src/rules/core/settings.ts";
import type { Jury } from "../../src/rules/jury/state.ts";
import { api } from "../api.ts";
import { ActionButton, Button, FormDialog, useAction } from "../ui/index.ts";
import { JuryLimits } from "./limits.tsx";

const resume = ({ id }: Jury, changes?: Partial<Limits>) =>
  api.meetings[":id"].resume.$post({ param: { id }, json: { changes } });

export function ResumeJuryButton({ jury, children }: { jury: Jury; children: string }) {
  return (
    <ActionButton variant="primary" icon="play" act={() => resume(jury)}>{children}</ActionButton>
  );
}

/** It is the only way on from a limit, and elsewhere stands beside Resume. */
export function RaiseLimits({ jury }: { jury: Jury }) {
  const [changes, setChanges] = useState<Partial<Limits>>();
  const action = useAction(() => resume(jury, changes));
  const onClose = () => setChanges(undefined);
  return (
    <>
      <Button
        variant={jury.status === "limited" ? "primary" : undefined}
        onClick={() => setChanges({})}
      >
        Raise the limits
      </Button>
      {changes && (
        <FormDialog title="Raise the limits" submit="Resume" action={action} onClose={onClose} wide>
          <JuryLimits holding={jury.settings} value={changes} onChange={setChanges} />
        </FormDialog>
      )}
    </>
  );
}
