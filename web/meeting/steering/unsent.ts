import { type Signal, signal } from "@preact/signals";

const texts = new Map<string, Signal<string>>();

/** What the owner has typed to a meeting. If it closes first, the words wait in Reconvene. */
export function unsentTo(id: string): Signal<string> {
  if (!texts.has(id)) texts.set(id, signal(""));
  return texts.get(id)!;
}
