import { type Signal, signal } from "@preact/signals";

/** A longer text would leave no room for the others: a site gets about five million characters. */
const LONGEST = 2_000_000;

export interface StorageSlot {
  read(): string | null;
  /** Null empties it. A text that cannot be kept is stored as "null", lest an older one come back. */
  write(text: string | null): void;
  /** Hears of writes by other tabs. */
  watch(listener: (change: StorageEvent) => void): void;
}

/** A place for a text, in this browser or in this tab. Where storage is blocked, it stays empty. */
export function slot(area: "localStorage" | "sessionStorage", name: string): StorageSlot {
  const key = `moot.${name}`;
  return {
    read: () => attempt(() => globalThis[area].getItem(key)),
    write(text) {
      if (text === null) return attempt(() => globalThis[area].removeItem(key));
      const put = (value: string) => attempt(() => globalThis[area][key] = value);
      if (text.length > LONGEST || !put(text)) put("null");
    },
    watch: (listener) =>
      addEventListener("storage", (change) => change.key === key && listener(change)),
  };
}

export const valueIn = <Value>(place: StorageSlot): Value | null =>
  attempt(() => JSON.parse(place.read() ?? ""));

/** A signal that this browser remembers, the same in all its tabs, or that this tab alone does. */
export function stored<Value>(
  name: string,
  initial: Value,
  area: Parameters<typeof slot>[0] = "localStorage",
): Signal<Value> {
  const place = slot(area, name);
  let saved = valueIn<Value>(place) ?? initial;
  const state = signal(saved);
  state.subscribe((value) => {
    if (value !== saved) place.write(JSON.stringify(saved = value));
  });
  place.watch(() => state.value = saved = valueIn<Value>(place) ?? initial);
  return state;
}

function attempt<Result>(useStorage: () => Result): Result | null {
  try {
    return useStorage();
  } catch {
    return null;
  }
}
