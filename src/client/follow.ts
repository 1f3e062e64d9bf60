import { afterEvent, applyUpdate, type Live, NOTHING_LIVE } from "../contract/live.ts";
import type { Logged } from "../rules/core/log.ts";
import { evolve, type Proceeding, type ProceedingEvent, replay } from "../rules/procedures.ts";
import { type Client, Unreachable } from "./client.ts";
import { messages } from "./messages.ts";

const RECONNECT_MS = 500;

export interface View {
  /** Absent only while the first connection is failing. */
  state?: Proceeding;
  live: Live;
  connected: boolean;
}

export interface FollowOptions {
  signal?: AbortSignal;
  /** False leaves out the words as they stream. */
  signals?: boolean;
  /** A state already held, to go on from. */
  from?: Proceeding;
}

/**
 * Yields a meeting or jury each time it changes, folded by the server's own rules. A broken stream
 * is taken up from the last event, so nothing is lost or doubled. It ends only when the caller stops.
 */
export async function* follow(
  api: Client,
  id: string,
  options: FollowOptions = {},
): AsyncGenerator<View> {
  const { signal, signals = true } = options;
  let state = options.from;
  let live = NOTHING_LIVE;
  while (!signal?.aborted) {
    const query = { after: `${state?.seq ?? 0}`, signals: `${signals}` as const };
    const response = await api.meetings[":id"].events.$get({ param: { id }, query }, {
      init: { signal },
    })
      .catch((error) => {
        if (!(error instanceof Unreachable || signal?.aborted)) throw error;
      });
    const unfolded: Logged<ProceedingEvent>[] = [];
    let caughtUp = false;
    for await (const group of response ? messages(response) : []) {
      for (const message of group) {
        const data = JSON.parse(message.data);
        if (message.event === "log") {
          unfolded.push(data);
          live = afterEvent(live, data.event);
        } else if (message.event === "signal") live = applyUpdate(live, data);
        else {
          live = data;
          caughtUp = true;
        }
      }
      if (!caughtUp) continue;
      const events = unfolded.splice(0);
      if (events.length) state = state ? evolve(state, ...events) : replay(events);
      yield { state, live, connected: true };
    }
    if (signal?.aborted) return;
    yield { state, live, connected: false };
    await new Promise((done) => setTimeout(done, RECONNECT_MS));
  }
}
