import { type DraftStore, storedDraft } from "../../composer/draft.ts";

interface Unsent {
  text?: string;
  attachments?: string[];
}

/** What the owner has typed to a meeting. If the meeting closes, Reconvene starts with it. */
export const unsentTo = (id: string): DraftStore<Unsent> => storedDraft<Unsent>(`unsent.${id}`);
