import "./proceeding.css";
import { batch, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { follow } from "../../src/client/follow.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import type { Proceeding } from "../../src/rules/procedures.ts";
import { whileVisible } from "../api.ts";
import { OrganiseMenu } from "../history/organise_menu.tsx";
import { streams } from "../streams.ts";
import { ErrorNotice, Loading, Page } from "../ui/index.ts";
import { NotFound } from "../ui/not_found.tsx";
import { NOTHING_STREAMED, StreamContext } from "./live.ts";

interface Props {
  id: string;
  /** Draws the record, or gives false if it is another procedure's. */
  children(state: Proceeding): VNode | false;
}

/** Follows a record as it grows. Key it by `id`, so that no state passes to the next record. */
export function ProceedingPage({ id, children }: Props) {
  const state = useSignal<Proceeding>();
  const stream = useSignal(NOTHING_STREAMED);
  const [error, setError] = useState<Error>();

  async function listen(signal: AbortSignal): Promise<void> {
    for await (const view of follow(streams, id, { signal, from: state.peek() })) {
      batch(() => {
        state.value = view.state;
        stream.value = { ...view.live, connected: view.connected };
      });
    }
  }

  useEffect(() => {
    if (!error) return whileVisible((signal) => listen(signal).catch(setError));
  }, [error]);

  if (error instanceof Refusal && error.code === "not-found") return <NoRecord />;
  if (error) {
    return (
      <Page title="This record cannot be opened" actions={<OrganiseMenu id={id} />}>
        <ErrorNotice error={error} onRetry={() => setError(undefined)} />
      </Page>
    );
  }
  if (!state.value) {
    const { connected } = stream.value;
    return <Loading>{connected ? "Opening the record…" : "Waiting for the server…"}</Loading>;
  }
  return (
    <StreamContext.Provider value={stream}>
      {children(state.value) || <NoRecord />}
    </StreamContext.Provider>
  );
}

function NoRecord() {
  return (
    <NotFound what="record">
      It may have been deleted, or the link may be incomplete.
    </NotFound>
  );
}
