// What Moot hides at the top of its comments, so that a run with no history can know them again.
import { Buffer } from "node:buffer";
import * as z from "zod";
import { sha256 } from "../host/hash.ts";
import { MARKER } from "../contract/secret_marks.ts";

export const FindingTrace = z.object({
  file: z.string(),
  title: z.string(),
  /** A hash of each line that it quoted. */
  lines: z.array(z.string()),
  /** Those that it had in the diff, each hash after its diff mark. */
  changed: z.array(z.string()),
  fixed: z.boolean(),
  /** Why, where a review itself found it fixed. Its lines may then be as they were. */
  reason: z.string().optional(),
});
export type FindingTrace = z.infer<typeof FindingTrace>;

/** `scope` keeps apart the reviews of one pull request by several playbooks, or of several folders. */
export const CommentMarker = FindingTrace.extend({
  scope: z.string(),
  /** Of the lines that the comment is attached to, which an edit cannot change. */
  anchor: z.string(),
});
export type CommentMarker = z.infer<typeof CommentMarker>;

export const SummaryMarker = z.object({
  scope: z.string(),
  commit: z.string(),
  /** The findings that have no comment of their own. */
  findings: z.array(FindingTrace),
});
export type SummaryMarker = z.infer<typeof SummaryMarker>;

/** White space does not count, nor a secret's marker, which differs from machine to machine. */
export const lineHash = (line: string): string =>
  sha256(line.replace(MARKER, "").replace(/\s+/g, " ").trim()).slice(0, 10);

export const hiddenMarker = (value: CommentMarker | SummaryMarker): string =>
  `<!-- moot:${Buffer.from(JSON.stringify(value)).toString("base64")} -->`;

/** Only at the very top, as the same account may also post other people's words. */
export function markerIn<Marker>(body: string, schema: z.ZodType<Marker>): Marker | undefined {
  const encoded = body.match(/^<!-- moot:([\w+/=]+) -->/)?.[1] ?? "";
  try {
    return schema.parse(JSON.parse(Buffer.from(encoded, "base64").toString()));
  } catch {
    return undefined;
  }
}
