// From a repository to the reviews of its past bugs, and what they would cost.
import { DEFAULT_FIXES } from "../../contract/eval_limits.ts";
import type { EvalRequest } from "../../contract/eval_requests.ts";
import { plural } from "../../lib/format.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { LIMIT_KEYS, pickSettings } from "../../rules/core/setting_keys.ts";
import { proseOf, tokensFor } from "../../rules/core/text_size.ts";
import { estimateMeeting } from "../../rules/meeting/estimate.ts";
import { needsNoDraft } from "../../rules/meeting/state.ts";
import { findPastBugs, FIX_LIMITS } from "../../workspace/past_fixes/find.ts";
import { openFixSource } from "../../workspace/past_fixes/source.ts";
import { CHANGES_PLAYBOOK } from "../../workspace/playbooks.ts";
import type { Engine } from "../engine.ts";
import { previewMeeting } from "../meeting/convene.ts";
import { type EvalPlan, limitsForAll, totalOf } from "./plan.ts";

/** Each has a checkout and a sandbox of its own. */
const REVIEWS_AT_ONCE = 2;
/** The diff of the largest fix, with its context. */
const DIFF_CHARACTERS = 4000;

/** Every member searches, and none can look the fix up on the web. */
const FAIR_TERMS = {
  level: "read-only",
  research: false,
  neutralDrafter: false,
} as const;

export async function planReviews(
  engine: Engine,
  path: string,
  request: EvalRequest,
): Promise<EvalPlan> {
  const { members, commits = DEFAULT_FIXES, parallel = REVIEWS_AT_ONCE, limits } = request;
  const source = await openFixSource(path, engine.store.dataDir);
  const bugs = await findPastBugs(source, commits);
  if (!bugs.length) {
    const { commitsSearched, lines, files } = FIX_LIMITS;
    throw new Refusal(
      "nothing-to-review",
      `${source.folder} has no bug fix to review in its last ${
        plural(commitsSearched, "commit")
      }. One must say "fix" or "bug" in its subject, and change at most ${lines} lines of code in ${files} files.`,
    );
  }
  const { name: playbook, brief, failOn } = CHANGES_PLAYBOOK;
  const { seats, settings, council } = await previewMeeting(engine, {
    brief,
    members,
    council: request.council,
    review: true,
    workspace: { path: source.folder },
    settings: { ...limits, ...FAIR_TERMS, failOn, checks: [] },
  });
  const report = needsNoDraft(playbook, settings) ? "composed" : "drafted";
  const input = proseOf(brief.length + DIFF_CHARACTERS);
  const one = estimateMeeting(seats, { ...settings, report }, (seat) => tokensFor(seat, input));
  const few = bugs.length < commits
    ? [`Only ${plural(bugs.length, "commit")} of the ${commits} wanted can be reviewed.`]
    : [];
  return {
    estimate: {
      ...totalOf([{ estimate: one, times: bugs.length }]),
      warnings: [...one.warnings, ...few],
    },
    particulars: {
      procedure: "eval",
      name: source.folder.replace(/^.*[/\\]/, ""),
      questions: [],
      repository: { path: source.folder, bugs, playbook, brief, settings },
      seats,
      members: seats.length,
      judge: null,
      debate: false,
      meeting: null,
      parallel,
      council,
      settings: limitsForAll(seats, pickSettings(settings, LIMIT_KEYS), request),
    },
  };
}
