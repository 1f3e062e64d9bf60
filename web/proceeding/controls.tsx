// The controls and notices that meetings and juries share.
import type { ComponentChildren } from "preact";
import type { ResumeRequest } from "../../src/contract/meeting_requests.ts";
import { isLive } from "../../src/rules/core/log.ts";
import type { BaseProceeding } from "../../src/rules/core/proceeding.ts";
import { api } from "../api.ts";
import { ActionButton, ErrorNotice, Message, Notice } from "../ui/index.ts";
import { useLive } from "./live.ts";
import { Waits } from "./waits.tsx";
import { LookBadge, STATUS_LOOKS } from "./looks.tsx";

interface Props {
  proceeding: BaseProceeding;
  children?: ComponentChildren;
}

/** The strip along the top: the status, the order of business, and `actions` after Pause and Stop. */
export function Bar({ proceeding, actions, children }: Props & { actions?: ComponentChildren }) {
  const connected = useLive((stream) => stream.connected);
  return (
    <div class="proceeding-bar">
      {connected ? <LookBadge look={STATUS_LOOKS[proceeding.status]} /> : (
        <span role="alert">
          <LookBadge look={{ label: "Reconnecting…", tone: "warn" }} />
        </span>
      )}
      <ol class="agenda plain" aria-label="Order of business">{children}</ol>
      <PauseAndStop proceeding={proceeding} />
      {actions}
    </div>
  );
}

function PauseAndStop({ proceeding: { id, status } }: Props) {
  const pausing = useLive((stream) => stream.pausing);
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

export const postResume = (id: string, json: ResumeRequest = {}) =>
  api.meetings[":id"].resume.$post({ param: { id }, json });

/** Resumes at once, with nothing changed. */
export function ResumeButton({ proceeding: { id }, children }: Props) {
  return (
    <ActionButton variant="primary" icon="play" act={() => postResume(id)}>{children}</ActionButton>
  );
}

/** Says why a proceeding has halted or cannot be followed. The children are the buttons that resume it. */
export function Setbacks({ proceeding, children }: Props) {
  const connected = useLive((stream) => stream.connected);
  const trouble = useLive((stream) => stream.trouble);
  const { status, haltReason } = proceeding;
  const { label, tone } = STATUS_LOOKS[status];
  return (
    <>
      {!connected && (
        <Notice tone="warn">
          <Message text="The server does not answer. Run `moot` to start it, and this page catches up." />
        </Notice>
      )}
      {connected && <Waits proceeding={proceeding} />}
      {trouble && <ErrorNotice error={new Error(trouble)} />}
      {!isLive(status) && status !== "complete" && (
        <Notice tone={tone} title={label} actions={children}>
          <Message text={haltReason ?? ""} remedies={proceeding.remedies} />
        </Notice>
      )}
    </>
  );
}
