// How the same models did on other questions, to stand beside a jury's verdict.
import type { TrackRecord } from "../../contract/stats.ts";
import { rightInWords } from "../../contract/stats_words.ts";
import { quotedUnlessPlain } from "../../lib/text.ts";
import { pairedP, SIGNIFICANCE } from "../../rules/eval/statistics.ts";
import { mean } from "../../rules/jury/fitting.ts";
import { type Jury, present } from "../../rules/jury/state.ts";
import { type ScoredVerdict, shapeOf, type VerdictShape } from "./scored_verdicts.ts";

/** Below this, some member is nearly always ahead by luck. */
const FEWEST_FOR_A_WARNING = 5;

const councilOf = ({ models }: VerdictShape): string => JSON.stringify(models.toSorted());

const countOf = (credits: number[]): TrackRecord["all"] => ({
  right: Number(credits.reduce((sum, credit) => sum + credit, 0).toFixed(2)),
  of: credits.length,
});

function bestMemberOf(past: ScoredVerdict[]): { model: string; credits: number[] } {
  return [...new Set(past[0].models)].map((model) => ({
    model,
    credits: past.map(({ models, alone }) =>
      mean(alone.filter((_, at) => models[at] === model).map(Number))
    ),
  })).sort((a, b) => mean(b.credits) - mean(a.credits))[0];
}

function nameOfLike({ split, winners, moved }: VerdictShape): string {
  return [
    `${split} verdicts of this jury`,
    winners < parseInt(split) && "that a minority won",
    moved && "after a change of mind",
  ].filter(Boolean).join(" ");
}

/** `scored` are other juries' and evals' verdicts, the oldest first. */
export function trackRecordOf(jury: Jury, scored: ScoredVerdict[]): TrackRecord | undefined {
  const shape = shapeOf(jury);
  if (!shape) return;
  const council = councilOf(shape);
  const own = scored.filter((verdict) => councilOf(verdict) === council);
  const past = [...new Map(own.map((verdict, at) => [verdict.question ?? at, verdict])).values()];
  if (!past.length) return;
  const credits = past.map(({ credit }) => credit);
  const all = countOf(credits);
  const alike = past.filter(({ split, winners, moved }) =>
    winners && split === shape.split && winners === shape.winners && moved === shape.moved
  );
  const like = alike.length
    ? { split: shape.split, ...countOf(alike.map(({ credit }) => credit)) }
    : null;
  const best = bestMemberOf(past);
  const bestMember = { model: best.model, ...countOf(best.credits) };
  const weightsDiffer = new Set(present(jury).map(({ weight }) => weight)).size > 1;
  const summary = [
    like
      ? `${nameOfLike(shape)} were ${rightInWords(like)}.`
      : `This jury has been ${rightInWords(all)}, with no verdict split like this one.`,
    weightsDiffer && past.some(({ question }) => question) &&
    "Its evals were counted without weights.",
  ].filter(Boolean).join(" ");
  const isBehind = past.length >= FEWEST_FOR_A_WARNING && bestMember.right > all.right;
  const warning = [
    `This jury has done worse than its best member: it was ${rightInWords(all)},`,
    `and ${quotedUnlessPlain(best.model)} alone was ${rightInWords(bestMember)}.`,
    pairedP(best.credits, credits) >= SIGNIFICANCE && "That may be chance.",
  ].filter(Boolean).join(" ");
  return { like, all, bestMember, summary, warning: isBehind ? warning : null };
}
