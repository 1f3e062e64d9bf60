// Decides which calls carry a JSON schema: each re-ask, and all to a local model that often needs one.
import { THIS_MACHINE } from "../members/api/vendors.ts";
import type { Call } from "../members/member.ts";
import { withFieldList } from "../prompts/field_list.ts";
import type { Replied } from "../rules/core/events.ts";
import type { Seat } from "../rules/core/seat.ts";
import type { Question } from "./driver.ts";

export class SchemaUse {
  /** By seat: its unreadable replies less its readable ones, of those that had no schema. */
  #slips = new Map<string, number>();
  /** The seats whose latest call had a schema. */
  #constrained = new Set<string>();

  /** The call as it is to be made. With a schema, the prompt's tail lists the fields. */
  applyTo(call: Call, seat: Seat, question: Question): Call {
    const schema = this.#needsOneAtOnce(seat, call) ? question.schema?.() : call.schema;
    if (!schema) {
      this.#constrained.delete(seat.id);
      return call;
    }
    this.#constrained.add(seat.id);
    return { ...call, schema, prompt: withFieldList(call.prompt) };
  }

  note({ seat, move, fault }: Replied): void {
    if (this.#constrained.has(seat)) return;
    const change = fault?.kind === "unreadable" ? 1 : move ? -1 : 0;
    this.#slips.set(seat, (this.#slips.get(seat) ?? 0) + change);
  }

  /** At a hosted provider a schema can spoil the prompt cache, and anywhere it can rule out tools. */
  #needsOneAtOnce(seat: Seat, { tools }: Call): boolean {
    const local = seat.type === "compatible" && seat.recipient === THIS_MACHINE;
    return local && !tools.length && (this.#slips.get(seat.id) ?? 0) > 0;
  }
}
