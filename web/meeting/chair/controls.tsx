import { type ReadonlySignal, useComputed } from "@preact/signals";
import { isLive } from "../../../src/rules/log.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import type { Live } from "../../../src/rules/signal.ts";
import { api } from "../../api.ts";
import { ActionButton } from "../../ui/index.ts";
import { ReconveneButton } from "./reopen.tsx";

export function Controls({ meeting, live }: { meeting: Meeting; live: ReadonlySignal<Live> }) {
  const { id, status, simulated } = meeting;
  const pausing = useComputed(() => live.value.pausing).value;
  const { pause, stop } = api.meetings[":id"];
  if (status === "complete" && !simulated) return <ReconveneButton meeting={meeting} />;
  if (!isLive(status)) return null;
  return (
    <div class="row">
      <ActionButton
        small
        icon="pause"
        title="Lets the running step finish first"
        disabled={pausing}
        act={() => pause.$post({ param: { id } })}
      >
        {pausing ? "Pausing…" : "Pause"}
      </ActionButton>
      <ActionButton
        small
        icon="stop"
        title="Ends the running calls now. You can still resume."
        act={() => stop.$post({ param: { id } })}
      >
        Stop
      </ActionButton>
    </div>
  );
}
