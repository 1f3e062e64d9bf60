// Runs an eval's juries, meetings or reviews side by side, each on the engine's one loop.
import type { LiveUpdate } from "../../contract/live.ts";
import { alarmAt, awakeNow } from "../../host/awake.ts";
import type { Halted } from "../../rules/core/events.ts";
import {
  type Evaluation,
  gradesOf,
  type HearingName,
  hearingNames,
  isGraded,
} from "../../rules/eval/state.ts";
import { nextSteps } from "../../rules/procedures.ts";
import type { Driver } from "../driver.ts";
import type { Journal } from "../journal.ts";
import { Run, type RunServices } from "../run.ts";
import { HearingLog, SharedWrites } from "./hearing_log.ts";

/** After this many hearings in a row that reached no provider, going on would only score an outage. */
const MOST_UNHEARD = 5;

export interface EvalServices extends RunServices {
  openReview(journal: { state: Evaluation }, index: number): Promise<Driver>;
}

export class EvalRun {
  #writes: SharedWrites;
  #due: HearingName[] = [];
  #running = new Set<Run>();
  #halt: Halted | undefined;
  /** How many may sit at once. A provider's wait halves it, and each hearing that ends adds one. */
  #width: number;
  /** Lowered when a limit cannot cover so many at once. */
  #ceiling: number;
  /** No hearing begins before this, in time awake. */
  #notBefore = 0;
  #unheard = 0;
  #lastFault = "";
  #wake = Promise.withResolvers<void>();

  constructor(private journal: Journal, private services: EvalServices) {
    this.#writes = new SharedWrites(journal);
    this.#width = this.#ceiling = this.#writes.state.parallel;
  }

  pause(halt: Halted): void {
    this.#halt ??= halt;
    this.services.publish({ type: "pausing" });
    for (const run of this.#running) run.pause(halt);
    this.#wake.resolve();
  }

  stop(halt: Halted): void {
    this.#halt = halt;
    for (const run of this.#running) run.stop(halt);
    this.#wake.resolve();
  }

  async toEnd(): Promise<void> {
    await this.journal.record(() => [{ type: "started" }]);
    const { state } = this.#writes;
    this.#due = hearingNames(state).filter((name) => !isGraded(state, name));
    while (this.#running.size || this.#due.length && !this.#halt) {
      const held = this.#notBefore > awakeNow();
      const free = this.#halt || held ? 0 : Math.max(0, this.#width - this.#running.size);
      for (const name of this.#due.splice(0, free)) this.#hear(name);
      const cancel = held ? alarmAt(() => this.#notBefore, this.#wake.resolve) : undefined;
      await this.#wake.promise;
      cancel?.();
      this.#wake = Promise.withResolvers();
    }
    await this.journal.record((state) => {
      const [step] = nextSteps(state);
      return step.do === "record" ? [step.event] : this.#halt ? [this.#halt] : [];
    });
  }

  async #hear(name: HearingName): Promise<void> {
    const alone = this.#ceiling === 1 && !this.#running.size;
    const log = new HearingLog(this.#writes, name);
    const run = new Run(log, {
      ...this.services,
      openDriver: (hearing) =>
        name.of === "review"
          ? this.services.openReview(this.#writes, name.index)
          : this.services.openDriver(hearing),
      // Thousands of good calls would push every other out of the call log.
      onCall: (call) => {
        if (!call.fault) return;
        this.#lastFault = call.fault.message;
        this.services.onCall?.(call);
      },
      publish: (update) => this.#notice(update),
      whole: () => ({
        state: this.journal.state,
        inFlight: [...this.#running].flatMap((each) => each.inFlight),
      }),
    });
    this.#running.add(run);
    await run.toEnd().catch(console.error);
    this.#running.delete(run);
    if (!log.halt) this.#afterGrading(name);
    else if (log.halt.status === "limited" && !alone) {
      // Calls in flight may cost less than was reserved for them.
      this.#width = this.#ceiling = Math.max(1, Math.min(this.#ceiling - 1, this.#running.size));
      this.#due.unshift(name);
    } else this.#halt ??= log.halt;
    this.#wake.resolve();
  }

  #afterGrading({ of, index }: HearingName): void {
    this.#width = Math.min(this.#ceiling, this.#width + 1);
    const grade = gradesOf(this.#writes.state, of)[index];
    this.#unheard = grade?.unheard ? this.#unheard + 1 : 0;
    if (this.#unheard < MOST_UNHEARD) return;
    const reason = `No member answered ${MOST_UNHEARD} times in a row. ${this.#lastFault}`;
    this.#halt ??= { type: "halted", status: "failed", reason };
  }

  /** Viewers are told of waits and trouble. The words of many hearings at once would be a jumble. */
  #notice(update: LiveUpdate): void {
    if (update.type === "waiting" && update.wait) {
      const isNew = this.#notBefore <= awakeNow();
      this.#notBefore = Math.max(this.#notBefore, awakeNow() + update.wait.ms);
      if (!isNew) return;
      this.#width = Math.ceil(this.#width / 2);
    }
    if (update.type === "waiting" || update.type === "trouble") this.services.publish(update);
  }
}
