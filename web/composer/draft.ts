import { type Signal, signal } from "@preact/signals";
import type { MeetingRequest } from "../../src/contract/meeting_requests.ts";
import { stored } from "../ui/index.ts";

/** The fields that every procedure's request has. */
export type BaseDraft = Pick<MeetingRequest, "members" | "council" | "attachments">;

export interface DraftStore<Draft> {
  current: Signal<Draft>;
  /** A field set to `undefined` returns to its default. */
  update(patch: Draft): void;
}

/** A request being composed. It survives a reload, but for the fields that `unstored` overwrites. */
export function storedDraft<Draft extends object>(
  name: string,
  empty: Draft,
  unstored = empty,
): DraftStore<Draft> {
  const remembered = stored(name, empty);
  const current = signal(remembered.value);
  current.subscribe((draft) => remembered.value = { ...draft, ...unstored });
  return { current, update: (patch) => current.value = patched(current.value, patch) };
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
