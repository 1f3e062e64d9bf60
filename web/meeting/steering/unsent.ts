import { type Signal, signal } from "@preact/signals";

const texts = new Map<string, Signal<string>>();

/** What the owner has typed to a meeting. If the meeting closes, Reconvene starts with it. */
export function unsentTo(id: string): Signal<string> {
  const text = texts.get(id) ?? signal("");
  texts.set(id, text);
  return text;
}
