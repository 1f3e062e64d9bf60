// What the record says about a repository's .moot.yaml and its conventions.
import * as z from "zod";

/** A finding that the team has judged false, for as long as the quoted code stays. */
export const FileDismissal = z.object({
  /** From the meeting's folder, as a finding's `file` is. */
  file: z.string(),
  quote: z.string(),
  reason: z.string(),
});
export type FileDismissal = z.infer<typeof FileDismissal>;

export const ProjectFile = z.object({
  /** Its name in the repository's root. */
  name: z.string(),
  dismissals: z.array(FileDismissal),
});
export type ProjectFile = z.infer<typeof ProjectFile>;
