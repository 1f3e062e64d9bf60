import { signal } from "@preact/signals";

/** Counts changes to weight rules, outcomes and proposals, so that whatever shows them reloads. */
export const lessons = signal(0);

export async function learnt(request: Promise<unknown>): Promise<void> {
  await request;
  lessons.value++;
}
