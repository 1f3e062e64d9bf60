// The gate for text that arrives in pieces, which may part in the middle of a secret.
import { type Gate, withMarkers } from "./gate.ts";

/** Enough of what has gone by to hold a secret's name, or the line before it in a key. */
const CONTEXT = 300;
const LONGEST_HELD = 10_000;
const OPEN_QUOTE = /(?:pass|secret|token|key)\w{0,20}\W{1,6}["'][^"'\n]{0,100}$/i;

export interface GatedStream {
  push(piece: string): void;
  /** Passes on what was held back. */
  end(): void;
}

/** Where the last word starts. A script without spaces holds no key, so it is not held back. */
function lastWordStart(text: string): number {
  let at = text.length;
  while (at > 0 && text[at - 1] > " " && text[at - 1] <= "~") at--;
  return at;
}

export function gatedStream(gate: Pick<Gate, "find">, onText: (text: string) => void): GatedStream {
  let passed = "";
  let held = "";

  function release(length: number): void {
    const text = passed + held.slice(0, length);
    const spans = gate.find(text).filter(({ end }) => end > passed.length).map((span) => ({
      ...span,
      start: Math.max(span.start - passed.length, 0),
      end: span.end - passed.length,
    }));
    if (length) onText(withMarkers(held.slice(0, length), spans));
    passed = text.slice(-CONTEXT);
    held = held.slice(length);
  }

  return {
    push(piece) {
      const finished = lastWordStart(piece);
      held += piece;
      const open = held.length - piece.length + finished;
      if (held.length - (finished && open) > LONGEST_HELD) return release(held.length);
      if (finished && !OPEN_QUOTE.test((passed + held.slice(0, open)).slice(-150))) release(open);
    },
    end: () => release(held.length),
  };
}
