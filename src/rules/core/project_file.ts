// What the record says about a repository's .moot.yaml and its conventions.
import * as z from "zod";
import { SEVERITIES } from "./levels.ts";

/** A finding that the team has judged false, for as long as the quoted code stays. */
export const FileDismissal = z.object({
  /** From the meeting's folder, as a finding's `file` is. */
  file: z.string(),
  quote: z.string(),
  reason: z.string(),
});
export type FileDismissal = z.infer<typeof FileDismissal>;

/** Only what was taken from it. Patterns are from the repository's root, as they were written. */
export const ProjectFile = z.object({
  /** Its name in the repository's root. */
  name: z.string(),
  /** The base that it was read from. Without one, it was read from the folder. */
  commit: z.string().optional(),
  council: z.string().optional(),
  failOn: z.enum([...SEVERITIES, "none"]).optional(),
  skip: z.array(z.string()).optional(),
  exclude: z.array(z.string()).optional(),
  /** What the file in the owner's folder excludes besides. */
  folderExclude: z.array(z.string()).optional(),
  checks: z.array(z.string()).optional(),
  focus: z.string().optional(),
  instructions: z.array(z.object({ path: z.string(), text: z.string() })).optional(),
  dismissals: z.array(FileDismissal),
  /** That the change touches it, or that something in it was not taken. */
  warnings: z.array(z.string()).optional(),
});
export type ProjectFile = z.infer<typeof ProjectFile>;

/** A file such as AGENTS.md, or the focus or an instruction of .moot.yaml. */
export const Convention = z.object({
  /** From the repository's root. */
  path: z.string(),
  /** For a part of .moot.yaml: "focus", or the pattern of the files that it is about. */
  about: z.string().optional(),
  /** Its start, where it is shorter than `characters`. */
  text: z.string(),
  characters: z.number(),
  /** The changed files that it applies to, unless that is all of them. */
  files: z.array(z.string()).optional(),
});
export type Convention = z.infer<typeof Convention>;
