// Sets a review's findings against what earlier runs posted. Models word a fault anew each time, so
// a finding is known again by the code that it quotes.
import { pathFromRoot, sourceLines } from "../reports/meeting/places.ts";
import { isTrivial } from "../rules/core/quotes.ts";
import type { WorkspaceFacts } from "../rules/core/workspace.ts";
import type { FindingList, ListedFinding } from "../rules/review/findings.ts";
import { type FindingTrace, lineHash } from "./markers.ts";
import type { PostedText } from "./pull_api.ts";
import { type Anchor, markedHash, type PullDiff } from "./pull_diff.ts";
import type { SafeText } from "./safe_text.ts";

const TITLE_CHARACTERS = 120;
const PATH_CHARACTERS = 300;

export interface EarlierComment extends PostedText {
  anchor: string;
  /** Its last line, if GitHub gives that for the reviewed commit. */
  lineNow: number | null;
}

export interface EarlierFinding {
  trace: FindingTrace;
  /** Absent if it stood in the summary. */
  comment?: EarlierComment;
}

export interface PlannedFinding {
  finding: ListedFinding;
  trace: FindingTrace;
  anchor: Anchor | null;
  earlier?: EarlierFinding;
}

/** An earlier finding that does not stand in this review. `unseen` says only that nobody raised it. */
export interface LapsedFinding extends EarlierFinding {
  fate: ListedFinding["status"] | "unseen";
}

export interface PostPlan {
  standing: PlannedFinding[];
  lapsed: LapsedFinding[];
}

export interface PlanInput {
  workspace: WorkspaceFacts;
  list: FindingList;
  diff: PullDiff;
  safe: SafeText;
  earlier: EarlierFinding[];
  /** The review is whole, and of the code that the diff shows. */
  canClear: boolean;
}

function planned({ workspace, diff, safe }: PlanInput, finding: ListedFinding): PlannedFinding {
  const path = pathFromRoot(workspace, finding.file);
  const anchor = diff.anchorOf(path, finding);
  const quoted = sourceLines(finding);
  const telling = quoted.filter((line) => !isTrivial(line));
  const file = diff.nameOf(path) ?? (path.startsWith("../") ? finding.file : path);
  const trace = {
    file: safe.plain(file, PATH_CHARACTERS),
    title: safe.plain(finding.title, TITLE_CHARACTERS),
    lines: (telling.length ? telling : quoted).map(lineHash),
    changed: anchor?.lines.map(markedHash) ?? [],
    fixed: false,
  };
  return { finding, trace, anchor };
}

/** Zero if they are not the same finding. */
function likeness(now: PlannedFinding, { trace, comment }: EarlierFinding, diff: PullDiff): number {
  const sameCode = trace.lines.some((line) => now.trace.lines.includes(line));
  const sameTitle = trace.title === now.trace.title;
  const name = diff.nameOf(trace.file);
  if ((name ?? trace.file) !== now.trace.file) {
    const wasRenamed = !name && trace.changed.length > 0 && sameCode;
    return wasRenamed ? 1 + Number(sameTitle) : 0;
  }
  const { anchor } = now;
  const distance = anchor && comment?.lineNow ? Math.abs(anchor.last - comment.lineNow) : 0;
  // The same line may stand twice in a file.
  if (anchor && distance > anchor.lines.length + trace.changed.length) return 0;
  return sameCode || sameTitle ? 3 + 2 * Number(sameCode) + Number(sameTitle) - distance / 100 : 0;
}

export function planPost(input: PlanInput): PostPlan {
  const { list, diff, earlier, canClear } = input;
  const standing = list.findings.map((finding) => planned(input, finding));
  const setAside = list.setAside.map((finding) => planned(input, finding));
  const taken = new Set<EarlierFinding>();
  for (const group of [standing, setAside]) {
    const pairs = group.flatMap((now) =>
      earlier.map((then) => ({ now, then, score: likeness(now, then, diff) }))
        .filter(({ score }) => score > 0)
    );
    for (const { now, then } of pairs.sort((a, b) => b.score - a.score)) {
      if (now.earlier || taken.has(then)) continue;
      now.earlier = then;
      taken.add(then);
    }
  }
  const lapsed = earlier.filter((then) => !standing.some((now) => now.earlier === then))
    .map((then): LapsedFinding => {
      const status = setAside.find((now) => now.earlier === then)?.finding.status;
      const fixed = canClear ? diff.hasChanged(then.trace) : then.trace.fixed;
      const fate = fixed ? "fixed" : status ?? "unseen";
      return { ...then, trace: { ...then.trace, fixed }, fate };
    });
  return { standing, lapsed };
}
