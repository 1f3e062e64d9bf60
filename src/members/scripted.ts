import { NO_USAGE } from "../rules/core/call.ts";
import { seatId } from "../rules/core/letters.ts";
import type { Seat } from "../rules/core/seat.ts";
import type { Member } from "./member.ts";

const WORDS_AT_ONCE = /(?:\S+\s*){1,3}/g;
const PAUSE_MS = 45;

export const withBlock = (prose: string, fields: object): string =>
  `${prose}\n\n\`\`\`json\n${JSON.stringify(fields)}\n\`\`\``;

/** Says what it is given, for a demo. Paced, it takes about as long as a quick model would. */
export function scriptedMember(text: string, paced: boolean): Member {
  return {
    async speak({ onText, signal }) {
      const prose = text.split("```json")[0];
      for (const words of paced ? prose.match(WORDS_AT_ONCE) ?? [] : [prose]) {
        if (signal.aborted) {
          const fault = { kind: "stopped", message: "Stopped." } as const;
          return { text: "", usage: NO_USAGE, sources: [], fault };
        }
        onText(words);
        if (paced) await new Promise((done) => setTimeout(done, PAUSE_MS));
      }
      return { text, usage: NO_USAGE, sources: [] };
    },
  };
}

export function scriptedSeat(position: number, perspective: string): Seat {
  return {
    id: seatId(position),
    connectionId: "demo",
    name: `Demo ${perspective}`,
    type: "scripted",
    model: "scripted",
    family: "scripted",
    recipient: "nobody",
    perspective,
    contextTokens: 1_000_000,
    maxOutputTokens: null,
    browses: false,
    tools: "none",
    price: { input: 0, cachedInput: 0, cacheWrite: 0, output: 0 },
    subscription: false,
  };
}
