// Works out what one call's member read, for the record.
import type { ToolResult } from "../../members/member.ts";
import type { SentDiff } from "../../prompts/meeting/sent_diffs.ts";
import type { FilesRead, Part } from "../../rules/core/call.ts";
import { type Meeting, openCommit } from "../../rules/meeting/state.ts";
import {
  filesLeftFor,
  newlyRead,
  partRead,
  reviewsFolder,
  unskippedFiles,
} from "../../rules/review/coverage.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export async function filesRead(
  meeting: Meeting,
  seat: string,
  workspace: Workspace | null,
  sent: SentDiff[],
  results: ToolResult[],
  part?: Part,
): Promise<FilesRead[]> {
  if (part) return partRead(meeting, part);
  const commit = openCommit(meeting);
  // What cannot be checked counts as unread, and the paid reply is kept.
  const opened: Workspace["filesRead"] = async (...request) => {
    if (!workspace || !results.length) return [];
    return await workspace.filesRead(...request).catch((error) => {
      console.error(error);
      return [];
    });
  };
  const reads: FilesRead[] = [];
  for (const { diff, text, lines, files } of sent) {
    const known = new Set(files);
    const left = filesLeftFor(meeting, seat, diff).filter((path) => !known.has(path));
    const of = diff === commit?.diff ? commit : null;
    const more = left.length
      ? await opened(results, of, { text, files: unskippedFiles(diff), sentLines: lines, left })
      : [];
    reads.push(...newlyRead(meeting, seat, diff, [...files, ...more]));
  }
  if (reviewsFolder(meeting)) {
    reads.push(...newlyRead(meeting, seat, null, await opened(results, commit)));
  }
  return reads;
}
