import { batch, type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { follow } from "../../src/client/follow.ts";
import { type Live, NOTHING_LIVE } from "../../src/contract/live.ts";
import type { Proceeding } from "../../src/rules/procedures.ts";
import { api, whileVisible } from "../api.ts";

export interface Followed {
  state?: Proceeding;
  /** A signal of its own, so that a streamed word redraws only the speech that it belongs to. */
  live: ReadonlySignal<Live>;
  connected: boolean;
  error?: Error;
  retry(): void;
}

/** A meeting or jury, kept up to date. */
export function useProceeding(id: string): Followed {
  const state = useSignal<Proceeding>();
  const live = useSignal(NOTHING_LIVE);
  const connected = useSignal(true);
  const [error, setError] = useState<Error>();

  async function listen(signal: AbortSignal): Promise<void> {
    for await (const view of follow(api, id, { signal, from: state.peek() })) {
      batch(() => {
        state.value = view.state;
        live.value = view.live;
        connected.value = view.connected;
      });
    }
  }

  useEffect(() => {
    if (!error) return whileVisible((signal) => listen(signal).catch(setError));
  }, [error]);
  const retry = () => setError(undefined);
  return { state: state.value, live, connected: connected.value, error, retry };
}
