import { signal } from "@preact/signals";

/** Goes up when this page changes a rule, an outcome or a proposal, so that all three reload. */
export const lessons = signal(0);

export async function learnt(request: Promise<unknown>): Promise<void> {
  await request;
  lessons.value++;
}
