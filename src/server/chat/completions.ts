// Gives a request and its retries one meeting, and stops a meeting that nobody waits for.
import { runnerOf } from "../../engine/procedures.ts";
import type { Halted } from "../../rules/core/events.ts";
import { isLive } from "../../rules/core/log.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Proceeding } from "../../rules/procedures.ts";
import type { App } from "../app.ts";
import type { ChatAnswer } from "./answer.ts";
import { ChatFailure } from "./failure.ts";
import { RequestsSeen, type SeenRequest } from "./requests_seen.ts";

/** The official clients retry within a second. Calls in flight are kept for them, not paid twice. */
const RETRY_WAIT_MS = 2000;
const ABANDONED: Halted = {
  type: "halted",
  status: "cancelled",
  reason: "Stopped, as the tool that asked went away or lost its key.",
};

interface Asking {
  /** The same for a request and its retries. */
  fingerprint: string;
  /** The client says that this is, or may be, a request that it has sent before. */
  isRetry: boolean;
  convene(): Promise<string>;
  /** Aborted when the client goes away. */
  left: AbortSignal;
  /** Aborted when it loses its access. */
  cutOff: AbortSignal;
}

interface Shared {
  started: Promise<string>;
  waiting: number;
  stopTimer?: ReturnType<typeof setTimeout>;
}

export interface PendingAnswer {
  id: string;
  /** Never rejects. */
  outcome: Promise<ChatAnswer | ChatFailure>;
  /** Call before a failure breaks the connection, so that the next such request is its retry. */
  noteBroken(failure: ChatFailure): Promise<void>;
}

const isConflict = (error: unknown): boolean =>
  error instanceof Refusal && error.code === "conflict";

export class Completions {
  #open = new Map<string, Shared>();
  #seen: RequestsSeen;

  constructor(private app: App) {
    this.#seen = new RequestsSeen(app.store);
  }

  /** Resolves once its meeting has been started, joined, resumed or found. */
  async ask(asking: Asking): Promise<PendingAnswer> {
    const { fingerprint } = asking;
    const shared = this.#open.get(fingerprint) ?? { started: this.#start(asking), waiting: 0 };
    this.#open.set(fingerprint, shared);
    clearTimeout(shared.stopTimer);
    shared.waiting++;
    try {
      const id = await shared.started;
      return {
        id,
        outcome: this.#outcome(id, shared, asking).catch(ChatFailure.from),
        noteBroken: async ({ status }) => {
          const wasTold = status < 500 && !asking.left.aborted;
          if (wasTold) await this.#seen.note(fingerprint, id, "broken");
        },
      };
    } catch (error) {
      this.#close(fingerprint, shared);
      throw error;
    }
  }

  async #start({ fingerprint, isRetry, convene }: Asking): Promise<string> {
    const earlier = await this.#earlier(fingerprint);
    if (earlier?.told === "broken") return earlier.id;
    if (earlier && isRetry && earlier.told !== "nothing") return earlier.id;
    const id = earlier && await this.#takeUp(earlier) ? earlier.id : await convene();
    await this.#seen.note(fingerprint, id, "nothing");
    return id;
  }

  /** Nothing if its meeting has since been deleted, or reconvened on another question. */
  async #earlier(fingerprint: string): Promise<SeenRequest | undefined> {
    const seen = await this.#seen.find(fingerprint);
    const listed = seen && this.app.catalog.get(seen.id);
    return listed && !listed.sessions?.length ? seen : undefined;
  }

  /** Resumes a meeting whose result never reached its client. False if a new one is due. */
  async #takeUp({ id, told }: SeenRequest): Promise<boolean> {
    if (told === "result") return false;
    const state = await this.app.scheduler.read(id);
    const wasCut = state.status === "cancelled" || state.status === "interrupted";
    if (isLive(state.status) || told === "nothing" && !wasCut) return true;
    return await runnerOf(state).resume(this.app, id, {}).then(() => true, (error) => {
      if (!isConflict(error)) throw error;
      return false;
    });
  }

  async #outcome(id: string, shared: Shared, asking: Asking): PendingAnswer["outcome"] {
    const { fingerprint, left, cutOff } = asking;
    const state = await this.#untilStopped(id, AbortSignal.any([left, cutOff]))
      .catch((error) => {
        this.#close(fingerprint, shared);
        throw error;
      });
    if (!state) {
      const stop = () => {
        this.#close(fingerprint, shared);
        this.app.scheduler.stop(id, ABANDONED).catch((error) => {
          if (!isConflict(error)) console.error(error);
        });
      };
      shared.waiting--;
      if (!shared.waiting) shared.stopTimer = setTimeout(stop, cutOff.aborted ? 0 : RETRY_WAIT_MS);
      cutOff.throwIfAborted();
      return new ChatFailure(400, "cancelled", ABANDONED.reason);
    }
    try {
      const outcome = (await import("./answer.ts")).chatAnswerOf(state);
      if (!left.aborted && state.status !== "interrupted") {
        const isOutage = outcome instanceof ChatFailure && outcome.status >= 500;
        await this.#seen.note(fingerprint, id, isOutage ? "outage" : "result");
      }
      return outcome;
    } finally {
      this.#close(fingerprint, shared);
    }
  }

  /** Undefined if `signal` is aborted first. */
  async #untilStopped(id: string, signal: AbortSignal): Promise<Proceeding | undefined> {
    if (signal.aborted) return undefined;
    const { scheduler } = this.app;
    const { promise, resolve, reject } = Promise.withResolvers<Proceeding | undefined>();
    const look = () =>
      scheduler.read(id).then((state) => isLive(state.status) || resolve(state), reject);
    signal.addEventListener("abort", () => resolve(undefined));
    const viewer = { event: look, caughtUp: look, end: look, publish() {} };
    const unwatch = await scheduler.watch(id, Infinity, viewer);
    return await promise.finally(unwatch);
  }

  #close(fingerprint: string, shared: Shared): void {
    if (this.#open.get(fingerprint) === shared) this.#open.delete(fingerprint);
  }
}
