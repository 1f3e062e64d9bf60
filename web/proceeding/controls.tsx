// The controls and notices that meetings and juries share.
import { type ReadonlySignal, useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Live } from "../../src/contract/live.ts";
import { isLive } from "../../src/rules/core/log.ts";
import type { BaseProceeding } from "../../src/rules/core/proceeding.ts";
import { api } from "../api.ts";
import { ActionButton, ErrorNotice, Message, Notice } from "../ui/index.ts";
import { LookBadge, STATUS_LOOKS } from "./looks.tsx";

interface Followed {
  proceeding: BaseProceeding;
  live: ReadonlySignal<Live>;
}

export function StatusBadge(
  { proceeding, connected }: { proceeding: BaseProceeding; connected: boolean },
) {
  if (connected) return <LookBadge look={STATUS_LOOKS[proceeding.status]} />;
  return (
    <span role="alert">
      <LookBadge look={{ label: "Reconnecting…", tone: "warn" }} />
    </span>
  );
}

export function PauseAndStop({ proceeding: { id, status }, live }: Followed) {
  const pausing = useComputed(() => live.value.pausing).value;
  const { pause, stop } = api.meetings[":id"];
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

/** Whatever keeps it from going on. The children are the ways past a halt. */
export function Setbacks(
  { proceeding, live, connected, children }: Followed & {
    connected: boolean;
    children: ComponentChildren;
  },
) {
  const trouble = useComputed(() => live.value.trouble).value;
  const { status, haltReason } = proceeding;
  const { label, tone } = STATUS_LOOKS[status];
  return (
    <>
      {!connected && (
        <Notice tone="warn">
          <Message text="The server does not answer. Run `moot` to start it, and this page catches up." />
        </Notice>
      )}
      {trouble && <ErrorNotice error={new Error(trouble)} />}
      {!isLive(status) && status !== "complete" && (
        <Notice tone={tone} title={label} actions={children}>
          <Message text={haltReason ?? ""} />
        </Notice>
      )}
    </>
  );
}
