import type { JuryDraft } from "../../src/contract/jury_requests.ts";
import { storedDraft } from "../composer/draft.ts";

export const juryDraft = storedDraft<JuryDraft>("jury");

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
