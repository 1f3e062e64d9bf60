// What the record says about a workspace and the work done in it.
import * as z from "zod";
import { LEVELS, SEVERITIES } from "./levels.ts";
import { Convention, ProjectFile } from "./project_file.ts";
import { StoredSize } from "./stored_size.ts";

export const Level = z.enum(LEVELS);
export type Level = z.infer<typeof Level>;

export const Severity = z.enum(SEVERITIES);
export type Severity = z.infer<typeof Severity>;

/** A changed file that members get a line about, in place of its changes. */
export const SkippedFile = z.object({
  path: z.string(),
  reason: z.string(),
  added: z.number(),
  removed: z.number(),
});
export type SkippedFile = z.infer<typeof SkippedFile>;

/** A short stretch of one file's changes. Parts and excerpts are made of these. */
export const DiffPiece = z.object({
  path: z.string(),
  /** Offsets in the kept diff. */
  start: z.number(),
  end: z.number(),
  /** The numbers, on each side, of the line that it starts in. Zero where it starts a file. */
  oldLine: z.number(),
  newLine: z.number(),
  size: StoredSize,
});
export type DiffPiece = z.infer<typeof DiffPiece>;

/** A diff whose text is kept in the meeting's folder. */
export const Diff = z.object({
  /** The file's name in that folder. */
  name: z.string(),
  sha256: z.string(),
  characters: z.number(),
  /** For the estimate. Release 0.1.0 left it out. */
  size: StoredSize.optional(),
  files: z.array(z.string()),
  /** Named without their content: secret, excluded and binary files, and other repositories. */
  withheld: z.array(z.string()),
  /** The files in whose part of the text a marker stands in place of a secret. */
  secrets: z.array(z.string()).optional(),
  /** Of a change under review. They stay in the kept text, and are left out of `size`. */
  skipped: z.array(SkippedFile).optional(),
  /** Of a change under review: all that is to be read, with related files together. */
  pieces: z.array(DiffPiece).optional(),
});
export type Diff = z.infer<typeof Diff>;

export const PullRequestFacts = z.object({
  /** Of the repository that it would be merged into. */
  owner: z.string(),
  repository: z.string(),
  number: z.number(),
  url: z.string(),
  /** The commit that was reviewed. */
  head: z.string(),
  /** The names of its branch, and of the one that it would be merged into. */
  branch: z.string(),
  base: z.string(),
});
export type PullRequestFacts = z.infer<typeof PullRequestFacts>;

/** Code under review that is not the working tree. */
export const Target = z.object({
  kind: z.enum(["staged", "commit", "range", "pr"]),
  /** Such as "staged changes", "commit 1a2b3c4", "v1..v2" or "pull request acme/shop#7". */
  name: z.string(),
  /** The reviewed code. For staged changes, a commit of Moot's own. */
  commit: z.string(),
  /** For a range, the branch at its end, or else that commit: `main..HEAD` is another on each. */
  end: z.string().optional(),
  /** The folder, among the meeting's checkouts, with the repository that keeps that commit. */
  store: z.string(),
  pullRequest: PullRequestFacts.optional(),
});
export type Target = z.infer<typeof Target>;

export const WorkspaceFacts = z.object({
  path: z.string(),
  /** Its path from the repository's root, unless it is that root. Release 0.1.0 left it out. */
  subfolder: z.string().optional(),
  /** The remote's address, without credentials. */
  origin: z.string().nullable(),
  /** Null outside a repository, or before its first commit. */
  head: z.string().nullable(),
  branch: z.string().nullable(),
  dirty: z.boolean(),
  exclude: z.array(z.string()),
  include: z.array(z.string()),
  /** The owner's patterns for changed files to summarise, and to send despite their kind. */
  skip: z.array(z.string()).optional(),
  read: z.array(z.string()).optional(),
  /** Paths that no member can read. */
  withheld: z.array(z.string()),
  /** Where readable files hold a secret, a line for each file. */
  secrets: z.array(z.string()).optional(),
  /** What was taken from the repository's .moot.yaml: for a change, from its base's. */
  config: ProjectFile.optional(),
  /** In a subfolder, the file's exclusions, which hold for the rest of the working tree too. */
  excludeAround: z.array(z.string()).optional(),
  conventions: z.array(Convention).optional(),
  /** Recent commits, a line each. */
  log: z.array(z.string()),
  /** For a review, the file in the meeting's folder that keeps the code as it was reviewed. */
  snapshot: z.string().optional(),
  /** For a fix, the commit to start from. Moot made it if the reviewed work was `uncommitted`. */
  start: z.object({
    commit: z.string(),
    uncommitted: z.boolean(),
    /** The review had a target, so members read this commit in place of the owner's files. */
    ofTarget: z.boolean().optional(),
  }).optional(),
  target: Target.optional(),
  /** The change under review. A null base is uncommitted work. */
  change: z.object({
    base: z.string().nullable(),
    /** Where the work left the base, and the remote branch that stood in for a stale or missing one. */
    fork: z.object({ commit: z.string(), upstream: z.string().optional() }).optional(),
    /** Whether the diff has uncommitted work besides the commits. Release 0.1.0 left it out. */
    uncommitted: z.boolean().optional(),
    /** The owner named no change and had no uncommitted work, so the base is the default branch. */
    assumed: z.boolean().optional(),
    /** The files and folders that it keeps to. The workspace itself is "". */
    paths: z.array(z.string()).optional(),
    /** The diff has all of those paths, as if they were new. */
    whole: z.boolean().optional(),
    /** Its files and conventions that only the folder's .moot.yaml excludes, and not the base's. */
    keptBack: z.array(z.string()).optional(),
    /** A pull request's description, then the commits' whole messages, as far as a bound allows. */
    messages: z.string().optional(),
    diff: Diff,
  }).nullable(),
});
export type WorkspaceFacts = z.infer<typeof WorkspaceFacts>;

/** The result of looking a quote up in a file or document. */
export const Lookup = z.object({
  evidence: z.enum(["verified", "moved", "not-found"]),
  /** Where the quote really starts. */
  line: z.number().nullable(),
  /** The lines around it, as they were. */
  excerpt: z.object({ firstLine: z.number(), text: z.string() }).optional(),
});
export type Lookup = z.infer<typeof Lookup>;

export const Commit = z.object({
  id: z.string(),
  branch: z.string(),
  /** The owner's commit that the branch started from, and that the diff is taken against. */
  base: z.string(),
  /** `base` holds work that the owner had not committed, so Apply changes files and makes no commit. */
  uncommitted: z.boolean().optional(),
  diff: Diff,
  /** What the implementer wrote and the commit lacks. A folder's name ends in a slash. */
  leftOut: z.array(z.string()).optional(),
});
export type Commit = z.infer<typeof Commit>;

export const CheckResult = z.object({
  command: z.string(),
  /** Null when the check did not finish: it timed out, was stopped or could not start. */
  exitCode: z.number().nullable(),
  output: z.string(),
  durationMs: z.number(),
});
export type CheckResult = z.infer<typeof CheckResult>;
