// The words of a posted review. Every line starts with Moot's own, and the rest goes through `safe`.
import { findingLines, standingWords } from "../reports/meeting/findings.ts";
import { reportOf } from "../reports/reports.ts";
import type { Meeting } from "../rules/meeting/state.ts";
import { verdictOf } from "../rules/meeting/verdict.ts";
import { hiddenMarker, lineHash } from "./markers.ts";
import type { EarlierComment, LapsedFinding, PlannedFinding, PostPlan } from "./plan.ts";
import type { Anchor } from "./pull_diff.ts";
import type { SafeText } from "./safe_text.ts";
import { suggestionFor } from "./suggestion.ts";

/** GitHub takes 65,536 characters in a body. The summary's shares add up to less. */
const ROOM = { comment: 40_000, marker: 16_000, caveats: 8000, findings: 30_000, lapsed: 6000 };
/** The others name this machine's folders, or its secrets' places. */
const POSTED_SECTIONS = ["not_read_in_full", "checks", "dissent", "questions", "not_examined"];
const LAPSE_NOTE = /^> .*\n\n/;
const SUGGESTION = /\n\n```suggestion\n[^]*$/;

export interface PostContext {
  meeting: Meeting;
  safe: SafeText;
  scope: string;
  /** The one that was reviewed. */
  commit: string;
  hasMoved: boolean;
}

/** The first of `texts`, as many as `room` holds. */
function within(texts: string[], room: number): string[] {
  const over = texts.findIndex((text) => (room -= text.length + 2) < 0);
  return over < 0 ? texts : texts.slice(0, over);
}

function listWithin(items: string[], room: number): string {
  const kept = within(items, room);
  const left = items.length - kept.length;
  return [...kept, ...left ? [`- And ${left} more, which \`moot show\` lists.`] : []].join("\n");
}

const anchorHash = ({ side, lines }: Anchor): string =>
  lineHash(side + JSON.stringify(lines.map(({ text }) => text)));

export function commentBody(context: PostContext, planned: PlannedFinding): string {
  const { meeting, safe, scope, hasMoved } = context;
  const { finding, trace, anchor, earlier } = planned;
  const here = anchor ? anchorHash(anchor) : "";
  const attached = earlier?.comment?.anchor ?? here;
  const code = anchor && attached === here && !hasMoved && suggestionFor(finding, anchor);
  const lines = findingLines(meeting, finding).map((line) => `- ${safe.markdown(line)}`);
  return [
    hiddenMarker({ ...trace, scope, anchor: attached }),
    `**${standingWords(finding)}:** ${safe.markdown(finding.title)}`,
    listWithin(lines, ROOM.comment),
    code && safe.passes(code) && `\`\`\`suggestion\n${code}\n\`\`\``,
  ].filter(Boolean).join("\n\n");
}

function fateWords({ safe }: PostContext, { fate, trace }: LapsedFinding): string {
  if (trace.reason) return `**Fixed:** ${safe.markdown(trace.reason)}`;
  if (fate === "fixed") return "**Fixed:** its code has changed, and it was not found again.";
  if (fate === "unseen") return "**Not raised again,** which does not show that it is fixed.";
  return `**Set aside** as ${fate}.`;
}

/** An earlier comment under a note of its fate, without its suggestion. */
export function lapsedBody(
  context: PostContext,
  lapsed: LapsedFinding,
  { body, anchor }: EarlierComment,
): string {
  const marker = hiddenMarker({ ...lapsed.trace, scope: context.scope, anchor });
  const words = body.replace(/^.*\n+/, "").replace(LAPSE_NOTE, "").replace(SUGGESTION, "");
  return `${marker}\n\n> ${fateWords(context, lapsed)}\n\n${words}`;
}

function findingItem({ safe }: PostContext, { finding, trace }: PlannedFinding): string {
  const { id, title, found: { line, deleted } } = finding;
  const place = `${trace.file}${line ? `:${line}` : ""}${deleted ? " (deleted)" : ""}`;
  return `- **${id}** (${standingWords(finding)}) ${safe.markdown(`${place}: ${title}`)}`;
}

/** Those with no comment are given whole, the gravest first, as far as there is room. */
function findingLists(context: PostContext, inline: PlannedFinding[], rest: PlannedFinding[]) {
  const { meeting, safe } = context;
  const short = (all: PlannedFinding[]) => all.map((one) => findingItem(context, one));
  const commented = listWithin(short(inline), ROOM.findings / 3);
  const whole = rest.map((one) =>
    [findingItem(context, one), ...findingLines(meeting, one.finding).map((l) => safe.markdown(l))]
      .join("\n  - ")
  );
  const room = ROOM.findings - commented.length;
  const first = within(whole, room - Math.min(room / 2, short(rest).join("\n").length));
  return [
    commented && `### On the diff\n\n${commented}`,
    rest.length > 0 &&
    `### ${inline.length ? "Other findings" : "Findings"}\n\n${
      listWithin([...first, ...short(rest.slice(first.length))], room)
    }`,
  ];
}

function caveats({ meeting, safe }: PostContext): string {
  const { standfirst, sections } = reportOf(meeting);
  const listed = POSTED_SECTIONS.flatMap((name) => sections.filter(({ key }) => key === name))
    .flatMap(({ heading, items = [] }) => items.map((item) => `${heading}: ${item}`));
  // A provider's error may name a server on the owner's network.
  const lines = [
    ...standfirst.map((line) => line.replace(/https?:\/\/\S+/g, "[address]")),
    ...listed,
  ];
  return listWithin(lines.map((line) => `- Note: ${safe.markdown(line)}`), ROOM.caveats);
}

/** `inline` are those of the plan's findings that have a comment. */
export function summaryBody(
  context: PostContext,
  plan: PostPlan,
  inline: PlannedFinding[],
): string {
  const { meeting, safe, scope, commit, hasMoved } = context;
  const verdict = verdictOf(meeting);
  const rest = plan.standing.filter((one) => !inline.includes(one));
  const traces = [...rest, ...plan.lapsed.filter(({ comment }) => !comment)].map((one) =>
    one.trace
  );
  // Base64 of UTF-8 takes at most four characters for one.
  const kept = within(traces.map((trace) => JSON.stringify(trace)), ROOM.marker / 4).length;
  const lapsed = plan.lapsed.map((one) =>
    `- ${fateWords(context, one)} ${safe.markdown(`${one.trace.file}: ${one.trace.title}`)}`
  );
  return [
    hiddenMarker({ scope, commit, findings: traces.slice(0, kept) }),
    `## Moot: ${safe.markdown(verdict.label)}`,
    verdict.gaps.length > 0 && "**This review is incomplete,** so it may have missed faults.",
    hasMoved && "**The pull request has changed since this review.** Its newer code was not read.",
    ...findingLists(context, inline, rest),
    lapsed.length > 0 && `### From earlier reviews\n\n${listWithin(lapsed, ROOM.lapsed)}`,
    `### About this review\n\nAI models made it, from commit ${commit}.`,
    caveats(context),
  ].filter(Boolean).join("\n\n");
}
