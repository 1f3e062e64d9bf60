// Puts what a call spends on the record while it runs, so that a crash loses none of it.
import type { RequestMeter } from "../members/member.ts";
import type { Usage } from "../rules/core/call.ts";
import type { Replied, SharedEvent } from "../rules/core/events.ts";
import type { Seat } from "../rules/core/seat.ts";
import { correctedFactor } from "../rules/core/text_size.ts";

export type RecordEvent = (event: SharedEvent) => Promise<void>;

export class CallMeter implements RequestMeter {
  /** What this call has added to the proceeding's spending so far, unknown costs at their worst. */
  recorded = 0;
  #firstInput: number | undefined;
  #worst = 0;
  #lastBilled = false;
  #writes = Promise.resolve();

  constructor(private seat: Seat, private record: RecordEvent, private underLimit: boolean) {}

  /** An API's request is recorded only under a limit, as the write holds it up. */
  async begin(worst: number): Promise<void> {
    this.#worst = worst;
    this.#lastBilled = false;
    if (!worst || !this.underLimit && this.seat.tools !== "own") return;
    await this.#write({ type: "requested", seat: this.seat.id, exposure: worst });
  }

  async end(usage: Usage, inLoop: boolean): Promise<void> {
    this.#firstInput ??= usage.input;
    if (!inLoop) return;
    // What was begun for a coding CLI is its whole call, which goes on.
    this.#lastBilled = this.seat.tools !== "own";
    const exposure = usage.cost === null && this.#lastBilled ? this.#worst : 0;
    await this.#write({ type: "billed", seat: this.seat.id, usage, ...exposure && { exposure } });
    this.recorded += usage.cost ?? exposure;
  }

  /** What the reply adds about its cost. `counted` is null if the provider added to the prompt. */
  async close(
    usage: Usage,
    counted: number | null,
  ): Promise<Pick<Replied, "exposure" | "countFactor">> {
    await this.#writes;
    const exposure = usage.cost === null && !this.#lastBilled ? this.#worst : 0;
    const countFactor = counted && this.#firstInput && this.seat.tools === "moot"
      ? correctedFactor(this.seat, counted, this.#firstInput)
      : undefined;
    return { ...exposure && { exposure }, ...countFactor && { countFactor } };
  }

  /** A write that fails must not cost the reply, which has the call's whole usage too. */
  #write(event: SharedEvent): Promise<void> {
    return this.#writes = this.#writes.then(() => this.record(event)).catch(console.error);
  }
}
