import { effect, type Signal, signal } from "@preact/signals";

/** A signal that this browser remembers. Where storage is blocked or full, it lasts until a reload. */
export function stored<Value>(name: string, initial: Value): Signal<Value> {
  const key = `moot.${name}`;
  const state = signal<Value>(attempt(() => JSON.parse(localStorage[key])) ?? initial);
  effect(() => {
    const text = JSON.stringify(state.value);
    attempt(() => localStorage.setItem(key, text));
  });
  return state;
}

function attempt<Result>(useStorage: () => Result): Result | undefined {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}
