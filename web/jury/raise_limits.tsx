import { useState } from "preact/hooks";
import type { BaseProceeding } from "../../src/rules/core/proceeding.ts";
import type { Limits } from "../../src/rules/core/settings.ts";
import { postResume } from "../proceeding/controls.tsx";
import { Button, FormDialog } from "../ui/index.ts";
import { JuryLimits } from "./limits.tsx";

/** Resumes with higher limits. It is the main button when a limit halted the jury. */
export function RaiseLimits({ jury }: { jury: BaseProceeding }) {
  const [changes, setChanges] = useState<Partial<Limits>>();
  const act = () => postResume(jury.id, { changes });
  const onClose = () => setChanges(undefined);
  const variant = jury.status === "limited" ? "primary" : undefined;
  return (
    <>
      <Button variant={variant} onClick={() => setChanges({})}>Raise the limits</Button>
      {changes && (
        <FormDialog title="Raise the limits" submit="Resume" act={act} onClose={onClose} wide>
          <JuryLimits holding={jury.settings} value={changes} onChange={setChanges} />
        </FormDialog>
      )}
    </>
  );
}
