import { signal } from "@preact/signals";
import { messages } from "../../src/client/messages.ts";
import type { Summary } from "../../src/contract/history_responses.ts";
import { api, read, whileVisible } from "../api.ts";
import { streams } from "../streams.ts";
import { useLoad } from "../ui/index.ts";

const RECONNECT_MS = 2000;

let hangUp: () => void;

/** Goes up whenever the history changes, from any device. */
export const revision = signal(0, {
  watched: () => void (hangUp = whileVisible(listen)),
  unwatched: () => hangUp(),
});

export const changed = (): void => void revision.value++;

async function listen(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const response = await streams.history.changes.$get({}, { init: { signal } }).catch(() => null);
    for await (const _ of response ? messages(response) : []) changed();
    await new Promise((retry) => setTimeout(retry, RECONNECT_MS));
  }
}

export function useSummary(id: string): Summary | undefined {
  const load = () => read(api.meetings[":id"].labels.$get({ param: { id } }));
  return useLoad(load, [id, revision.value]).data;
}
