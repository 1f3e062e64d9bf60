// Dismissing a finding, and undoing that.
import type { DismissRequest, SavedDismissal } from "../../contract/dismissals.ts";
import { quotedUnlessPlain } from "../../lib/text.ts";
import { advice, mootCommand, Refusal } from "../../rules/core/refusal.ts";
import { sideOf } from "../../rules/review/dismissals.ts";
import { namedFindings } from "../../rules/review/named_findings.ts";
import { Gate } from "../../security/secrets/gate.ts";
import type { Store } from "../../store/store.ts";
import type { Engine } from "../engine.ts";
import { asMeeting } from "../meeting/steer.ts";
import { prefixOf, repositoryOf } from "./dismissals_in_force.ts";

export async function dismissFinding(
  { store, scheduler }: Engine,
  id: string,
  request: DismissRequest,
): Promise<SavedDismissal> {
  const review = asMeeting(await scheduler.read(id));
  const facts = review.workspace;
  if (!review.review || !facts || review.simulated) {
    throw new Refusal("conflict", "Only a real review has findings to dismiss.");
  }
  const [finding, another] = namedFindings(review, [request.finding]);
  if (another) throw new Refusal("invalid", "Dismiss one finding at a time, each with its reason.");
  const { file, line, quote, found, title, why } = finding;
  const dismissal: SavedDismissal = {
    id: crypto.randomUUID().slice(0, 8),
    repository: await repositoryOf(facts.path),
    file: prefixOf(facts) + file,
    line: found.line ?? line,
    quote,
    side: sideOf(found),
    excerpt: found.excerpt?.text,
    title,
    why,
    reason: new Gate().hide(request.reason),
    review: id,
    finding: finding.id,
    at: Date.now(),
  };
  const faultOf = ({ repository, file, quote, title, excerpt }: SavedDismissal) =>
    JSON.stringify([repository, file, quote, title, excerpt]);
  await store.dismissals.change((all) => [
    dismissal,
    ...all.filter((other) => faultOf(other) !== faultOf(dismissal)),
  ]);
  return dismissal;
}

export async function undoDismissal({ dismissals }: Store, id: string): Promise<SavedDismissal> {
  const dismissal = (await dismissals.list()).find((each) => each.id === id.trim().toLowerCase());
  if (!dismissal) {
    const cause = `No dismissal has the id ${quotedUnlessPlain(id)}.`;
    throw new Refusal("not-found", advice`${cause} See ${mootCommand("dismissals")}.`);
  }
  await dismissals.change((all) => all.filter((each) => each.id !== dismissal.id));
  return dismissal;
}
