import type { JuryDraft } from "../../src/contract/jury_requests.ts";
import { stored } from "../ui/index.ts";

/** The jury being composed, as typed. It survives a reload. */
export const juryDraft = stored<JuryDraft>("jury", {});

export function update(patch: JuryDraft): void {
  juryDraft.value = { ...juryDraft.value, ...patch };
}

const filled = (lines?: string[]): string[] | undefined => lines?.filter((line) => line.trim());

/** The draft without its blanks. */
export const requestOf = (
  { question, topic, options, weights, ...rest }: JuryDraft,
): JuryDraft => ({
  ...rest,
  question: question?.trim() || undefined,
  topic: topic?.trim() || undefined,
  options: filled(options),
  weights: filled(weights),
});
