// Sets a review's findings against what earlier runs posted. Models word a fault anew each time, so
// a finding is known again by the code that it quotes.
import { pathFromRoot, sourceLines } from "../reports/meeting/places.ts";
import { isTrivial } from "../rules/core/quotes.ts";
import type { WorkspaceFacts } from "../rules/core/workspace.ts";
import type { FindingList, ListedFinding, SetAsideFinding } from "../rules/review/findings.ts";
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

/** What the review itself says of a finding, in `aside`, counts before what the diff suggests. */
function lapse(input: PlanInput, then: EarlierFinding, aside?: SetAsideFinding): LapsedFinding {
  const { workspace, diff, safe, canClear } = input;
  const { trace } = then;
  if (aside) {
    const fixed = aside.status === "fixed";
    const reason = fixed ? safe.plain(aside.reason) : undefined;
    return { ...then, trace: { ...trace, fixed, reason }, fate: aside.status };
  }
  const { withheld = [], skipped = [] } = workspace.change?.diff ?? {};
  const name = diff.nameOf(trace.file) ?? trace.file;
  const isUnread = [...withheld, ...skipped.map(({ path }) => path)]
    .some((file) => pathFromRoot(workspace, file) === name);
  const fixed = canClear && !isUnread && !trace.reason ? diff.hasChanged(trace) : trace.fixed;
  return { ...then, trace: { ...trace, fixed }, fate: fixed ? "fixed" : "unseen" };
}

export function planPost(input: PlanInput): PostPlan {
  const { list, diff, earlier } = input;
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
    .map((then) =>
      lapse(input, then, list.setAside[setAside.findIndex((now) => now.earlier === then)])
    );
  return { standing, lapsed };
}
