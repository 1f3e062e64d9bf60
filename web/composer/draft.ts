import { type ReadonlySignal, signal } from "@preact/signals";
import type { MeetingRequest } from "../../src/contract/meeting_requests.ts";
import { slot, valueIn } from "../ui/index.ts";

/** The fields that every procedure's request has. */
export type BaseDraft = Pick<MeetingRequest, "members" | "council" | "attachments">;

export interface DraftStore<Draft> {
  name: string;
  current: ReadonlySignal<Draft>;
  /** A field set to `undefined` returns to its default. */
  update(patch: Draft): void;
  /** Call once it has been sent. */
  clear(): void;
}

const stores = new Map<string, DraftStore<object>>();

/**
 * What is being composed under this name. It survives a reload and a closed tab, but for the fields
 * that `unstored` overwrites. Every field must be optional.
 */
export function storedDraft<Draft extends object>(
  name: string,
  unstored?: Draft,
): DraftStore<Draft> {
  const store = stores.get(name) ?? newStore(name, unstored);
  stores.set(name, store);
  return store as DraftStore<Draft>;
}

/** A tab shows the browser's latest draft until it edits that. From then on it has its own. */
function newStore(name: string, unstored?: object): DraftStore<object> {
  const own = slot("sessionStorage", name);
  const latest = slot("localStorage", name);
  const current = signal(valueIn<object>(own) ?? valueIn<object>(latest) ?? {});
  const text = () => JSON.stringify({ ...current.peek(), ...unstored });
  let edited = own.read() !== null;
  function forget(): void {
    own.write(null);
    edited = false;
    current.value = {};
  }
  latest.watch(({ oldValue, newValue }) => {
    const sentFromAnotherTab = newValue === null && oldValue === text();
    if (sentFromAnotherTab) forget();
    else if (!edited) current.value = valueIn<object>(latest) ?? {};
  });
  return {
    name,
    current,
    update(patch) {
      current.value = patched(current.peek(), patch);
      edited = true;
      for (const place of [own, latest]) place.write(text());
    },
    clear() {
      if (latest.read() === text()) latest.write(null);
      forget();
    },
  };
}

const defined = <Fields extends object>(fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;

/** `settings` is merged field by field. */
export function patched<Draft extends object>(
  draft: Draft & { settings?: object },
  patch: typeof draft,
): Draft {
  const settings = patch.settings
    ? defined({ ...draft.settings, ...patch.settings })
    : draft.settings;
  return defined({ ...draft, ...patch, settings });
}
