// Stopping a jury, and setting it going again.
import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Jury } from "../../src/rules/jury/state.ts";
import { isLive } from "../../src/rules/log.ts";
import type { Limits } from "../../src/rules/settings.ts";
import { api } from "../api.ts";
import { STATUS_LOOKS } from "../meeting/looks.tsx";
import {
  ActionButton,
  Button,
  ErrorNotice,
  FormDialog,
  Message,
  Notice,
  useAction,
} from "../ui/index.ts";
import { JuryLimits } from "./limits.tsx";
import type { LiveJury } from "./live_jury.ts";

const resume = ({ id }: Jury, changes?: Partial<Limits>) =>
  api.meetings[":id"].resume.$post({ param: { id }, json: { changes } });

export function StopButton({ jury: { id } }: { jury: Jury }) {
  return (
    <ActionButton
      small
      icon="stop"
      title="Ends the running calls now. You can still resume."
      act={() => api.meetings[":id"].stop.$post({ param: { id } })}
    >
      Stop
    </ActionButton>
  );
}

export function ResumeButton({ jury, children }: { jury: Jury; children: string }) {
  return (
    <ActionButton variant="primary" icon="play" act={() => resume(jury)}>{children}</ActionButton>
  );
}

/** Whatever keeps the jury from going on, and the way past it. */
export function Setbacks({ jury, live, connected }: LiveJury & { connected: boolean }) {
  const trouble = useComputed(() => live.value.trouble).value;
  const { status, haltReason } = jury;
  const { label, tone } = STATUS_LOOKS[status];
  const action = status === "limited"
    ? <RaiseLimits jury={jury} />
    : <ResumeButton jury={jury}>Resume</ResumeButton>;
  return (
    <>
      {!connected && (
        <Notice tone="warn">
          <Message text="The server does not answer. Run `moot` to start it, and this page catches up." />
        </Notice>
      )}
      {trouble && <ErrorNotice error={new Error(trouble)} />}
      {!isLive(status) && status !== "complete" && (
        <Notice tone={tone} title={label} actions={action}>
          <Message text={haltReason ?? ""} />
        </Notice>
      )}
    </>
  );
}

function RaiseLimits({ jury }: { jury: Jury }) {
  const [changes, setChanges] = useState<Partial<Limits>>();
  const action = useAction(() => resume(jury, changes));
  const onClose = () => setChanges(undefined);
  return (
    <>
      <Button variant="primary" onClick={() => setChanges({})}>Raise the limits</Button>
      {changes && (
        <FormDialog title="Raise the limits" submit="Resume" {...{ action, onClose }} wide>
          <JuryLimits holding={jury.settings} value={changes} onChange={setChanges} />
        </FormDialog>
      )}
    </>
  );
}
