import { useState } from "preact/hooks";
import type { Limits } from "../../src/rules/core/settings.ts";
import type { Jury } from "../../src/rules/jury/state.ts";
import { resume } from "../proceeding/controls.tsx";
import { Button, FormDialog, useAction } from "../ui/index.ts";
import { JuryLimits } from "./limits.tsx";

/** Resumes with higher limits. It is the main button when a limit halted the jury. */
export function RaiseLimits({ jury }: { jury: Jury }) {
  const [changes, setChanges] = useState<Partial<Limits>>();
  const action = useAction(() => resume(jury.id, { changes }));
  const onClose = () => setChanges(undefined);
  const variant = jury.status === "limited" ? "primary" : undefined;
  return (
    <>
      <Button variant={variant} onClick={() => setChanges({})}>Raise the limits</Button>
      {changes && (
        <FormDialog title="Raise the limits" submit="Resume" action={action} onClose={onClose} wide>
          <JuryLimits holding={jury.settings} value={changes} onChange={setChanges} />
        </FormDialog>
      )}
    </>
  );
}
