// Posts a review to its pull request. All that it knows of earlier posts it reads from GitHub.
import type { PostOutcome } from "../contract/post_outcome.ts";
import { messageOf } from "../lib/errors.ts";
import { plural } from "../lib/format.ts";
import { Queue } from "../lib/queue.ts";
import { isLive } from "../rules/core/log.ts";
import { advice, flag, mootCommand, Refusal } from "../rules/core/refusal.ts";
import type { PullRequestFacts, WorkspaceFacts } from "../rules/core/workspace.ts";
import { verdictOf } from "../rules/meeting/verdict.ts";
import type { Proceeding } from "../rules/procedures.ts";
import { findingsOf } from "../rules/review/findings.ts";
import { type GitHub, gitHubRefusal, openGitHub } from "../integrations/github/client.ts";
import { annotationsFor } from "./annotations.ts";
import { commentBody, lapsedBody, type PostContext, summaryBody } from "./bodies.ts";
import { CommentMarker, lineHash, markerIn, SummaryMarker } from "./markers.ts";
import { type EarlierFinding, type PlannedFinding, planPost, type PostPlan } from "./plan.ts";
import {
  type DraftComment,
  httpStatusOf,
  type PostedText,
  PullApi,
  rateLimitMs,
} from "./pull_api.ts";
import { PullDiff } from "./pull_diff.ts";
import { SafeText } from "./safe_text.ts";

/** Only the gravest get a comment. More would meet GitHub's limit on new content. */
const MOST_COMMENTS = 50;
/** Two posts at once would each miss the other's comments. */
const posts = new Queue();

/** What the token's own account has posted in this scope. Anyone can copy a marker. */
async function ownPosts(api: PullApi, login: string, { scope, commit }: PostContext) {
  const own = async (what: "reviews" | "comments") =>
    (await api.texts(what)).filter(({ user, in_reply_to_id }) =>
      user?.login.toLowerCase() === login.toLowerCase() && !in_reply_to_id
    );
  const [summary] = (await own("reviews")).flatMap((review) => {
    const marker = markerIn(review.body, SummaryMarker);
    return marker?.scope === scope ? [{ review, marker }] : [];
  });
  const commented = (await own("comments")).flatMap((posted): EarlierFinding[] => {
    const trace = markerIn(posted.body, CommentMarker);
    if (trace?.scope !== scope) return [];
    const lineNow = posted.commit_id === commit && posted.line || null;
    return [{ trace, comment: { ...posted, anchor: trace.anchor, lineNow } }];
  });
  return {
    review: summary?.review as PostedText | undefined,
    reviewed: summary?.marker.commit,
    earlier: [...commented, ...summary?.marker.findings.map((trace) => ({ trace })) ?? []],
  };
}

function newComments(context: PostContext, plan: PostPlan): Map<PlannedFinding, DraftComment> {
  const drafts = new Map<PlannedFinding, DraftComment>();
  for (const one of plan.standing.filter(({ anchor }) => anchor).slice(0, MOST_COMMENTS)) {
    if (!one.anchor || one.earlier?.comment) continue;
    const { path, side, first, last } = one.anchor;
    const start = first < last && { start_line: first, start_side: side };
    drafts.set(one, { path, side, line: last, ...start, body: commentBody(context, one) });
  }
  return drafts;
}

function unlessInvalid(error: unknown): false {
  if (httpStatusOf(error) !== 422) throw error;
  return false;
}

async function editComments(api: PullApi, context: PostContext, plan: PostPlan): Promise<number> {
  let edited = 0;
  async function edit({ id, body }: PostedText, wanted: string): Promise<void> {
    if (wanted === body) return;
    await api.editComment(id, wanted);
    edited++;
  }
  for (const one of plan.standing) {
    if (one.earlier?.comment) await edit(one.earlier.comment, commentBody(context, one));
  }
  for (const one of plan.lapsed) {
    if (one.comment) await edit(one.comment, lapsedBody(context, one, one.comment));
  }
  return edited;
}

/** Gives the review that holds the summary, and how many comments are new. */
async function addToPull(api: PullApi, context: PostContext, plan: PostPlan, found?: PostedText) {
  const { commit, hasMoved } = context;
  const drafts = newComments(context, plan);
  const summary = (added: PlannedFinding[]) =>
    summaryBody(
      context,
      plan,
      plan.standing.filter((o) => o.earlier?.comment || added.includes(o)),
    );
  const all = [...drafts.keys()];
  const body = found
    ? `Moot has ${plural(all.length, "new finding")}. [Its summary](${found.html_url}) lists all.`
    : summary(all);
  const together = all.length > 0 &&
    await api.addReview(body, commit, [...drafts.values()]).catch(unlessInvalid);
  // After a forced push, the reviewed commit may be no part of the pull request.
  const review = found || together ||
    await api.addReview(summary([]), hasMoved ? undefined : commit);
  const added = together ? all : [];
  // One bad position fails a whole review, and GitHub does not say which.
  for (const [one, draft] of together ? [] : drafts) {
    if (await api.addComment(draft, commit).catch(unlessInvalid) !== false) added.push(one);
  }
  if (review.body !== summary(added)) await api.editReview(review.id, summary(added));
  return { review, added: added.length };
}

function planFor(
  { meeting, safe, hasMoved }: PostContext,
  workspace: WorkspaceFacts,
  diff: PullDiff,
  earlier: EarlierFinding[],
): PostPlan {
  const canClear = !hasMoved && !verdictOf(meeting).gaps.length;
  return planPost({ workspace, list: findingsOf(meeting), diff, safe, earlier, canClear });
}

async function post(
  api: PullApi,
  reviewed: PostContext,
  workspace: WorkspaceFacts,
): Promise<PostOutcome> {
  const login = await api.login();
  const own = await ownPosts(api, login, reviewed);
  const diff = new PullDiff(await api.files());
  // Asked last, so that a push during the listing counts as a move.
  const head = await api.head();
  const context = { ...reviewed, hasMoved: head !== reviewed.commit };
  if (context.hasMoved && own.reviewed === head) {
    const warnings = ["A review of newer code is there already, so nothing was changed."];
    return { posted: true, url: own.review?.html_url ?? "", added: 0, edited: 0, warnings };
  }
  const plan = planFor(context, workspace, diff, own.earlier);
  const { review, added } = await addToPull(api, context, plan, own.review);
  const edited = await editComments(api, context, plan);
  const author = review.user?.login ?? login;
  const warnings = [
    context.hasMoved && "The pull request has changed since this review, and the post says so.",
    author.toLowerCase() !== login.toLowerCase() &&
    `It was posted as ${author}. Set MOOT_GITHUB_LOGIN to that, or the next post will repeat it.`,
  ].filter((warning) => warning !== false);
  return { posted: true, url: review.html_url, added, edited, warnings };
}

async function signedIn({ url }: PullRequestFacts): Promise<GitHub> {
  const github = await openGitHub();
  const restart = advice`run ${mootCommand("server restart")}`;
  const { host } = new URL(url);
  if (github.site.host === host && github.token) return github;
  throw new Refusal(
    "invalid",
    github.token
      ? advice`The pull request is on ${host}. Set GITHUB_API_URL to its API, and ${restart}.`
      : advice`Posting needs a token. Run \`gh auth login\`, or set GH_TOKEN and ${restart}.`,
  );
}

function whyNotPosted(github: GitHub | undefined, error: unknown): string {
  if (!github) return messageOf(error);
  const { message } = gitHubRefusal(github, "post the review", error);
  if (httpStatusOf(error) !== 403 || rateLimitMs(error) !== null) return message;
  return `${message} The token needs \`pull-requests: write\`, which a fork's workflow never has.`;
}

export async function postReview(meeting: Proceeding, dataDir: string): Promise<PostOutcome> {
  const workspace = meeting.procedure === "meeting" && meeting.review ? meeting.workspace : null;
  const pull = workspace?.target?.pullRequest;
  if (meeting.procedure !== "meeting" || !workspace || !pull) {
    throw new Refusal("invalid", advice`Only a review with ${flag("pr")} can be posted.`);
  }
  if (isLive(meeting.status)) {
    throw new Refusal(
      "conflict",
      advice`It has not ended: run ${mootCommand("watch", meeting.id)}.`,
    );
  }
  const { subfolder, change } = workspace;
  const context: PostContext = {
    meeting,
    safe: new SafeText(workspace, dataDir),
    scope: lineHash(JSON.stringify([meeting.playbook, subfolder, change?.paths])),
    commit: pull.head,
    hasMoved: false,
  };
  let github: GitHub | undefined;
  try {
    github = await signedIn(pull);
    const api = new PullApi(github, pull);
    return await posts.run(() => post(api, context, workspace));
  } catch (error) {
    const plan = planFor(context, workspace, new PullDiff([]), []);
    return {
      posted: false,
      reason: whyNotPosted(github, error),
      summary: summaryBody(context, plan, []),
      annotations: annotationsFor(plan.standing, context.safe),
    };
  }
}
