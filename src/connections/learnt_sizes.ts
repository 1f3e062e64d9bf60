// What calls have shown of each connection's context size, its need for output and its sight.
import * as z from "zod";
import { Queue } from "../lib/queue.ts";
import { THINKING_OUTPUT } from "../rules/core/output.ts";
import { type Seat, Sizes } from "../rules/core/seat.ts";
import type { Store, Table } from "../store/store.ts";

/** `basis` is what was believed before. When that changes, what was learnt no longer applies. */
const Learnt = Sizes.extend({ basis: z.string() });

type Described = Omit<Seat, "id">;

const basisOf = ({ model, recipient, contextTokens }: Described): string =>
  JSON.stringify([model, recipient, contextTokens]);

export class LearntSizes {
  #saved: Table<z.infer<typeof Learnt>>;
  #writes = new Queue();

  constructor(store: Store) {
    this.#saved = store.table("learnt sizes", Learnt);
  }

  /** `seat` is as the owner, the provider's list and the tables describe it. */
  async applyTo(seat: Described): Promise<Described> {
    const { contextTokens, outputTokens, maxImages } = await this.#about(seat);
    const most = seat.contextGuessed ? Infinity : seat.contextTokens;
    return {
      ...maxImages !== undefined && { maxImages },
      ...seat,
      ...contextTokens && { contextTokens: Math.min(contextTokens, most) },
      ...outputTokens && {
        outputTokens: Math.max(outputTokens, seat.outputTokens ?? 0),
        // The room that is learnt is twice what a reply took.
        thinkingTokens: Math.max(
          Math.ceil(outputTokens / 2),
          Math.min(outputTokens, THINKING_OUTPUT),
        ),
      },
    };
  }

  note(seat: Described, sizes: Sizes): Promise<void> {
    return this.#writes.run(async () => {
      const learnt = { ...await this.#about(seat), ...sizes, basis: basisOf(seat) };
      await this.#saved.put(seat.connectionId, learnt);
    });
  }

  /** For when the owner says anew whether it can see. */
  forgetSight(connectionId: string): Promise<void> {
    return this.#writes.run(async () => {
      const learnt = await this.#saved.get(connectionId);
      if (learnt) await this.#saved.put(connectionId, { ...learnt, maxImages: undefined });
    });
  }

  forget(connectionId: string): Promise<void> {
    return this.#writes.run(() => this.#saved.delete(connectionId));
  }

  async #about(seat: Described): Promise<Sizes> {
    const learnt = await this.#saved.get(seat.connectionId);
    return learnt?.basis === basisOf(seat) ? learnt : {};
  }
}
