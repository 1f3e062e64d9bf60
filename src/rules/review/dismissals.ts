// Which findings a dismissal keeps aside. Standing at its code is not enough, as one line can hold
// two faults: the finding must repeat its words, or the members, its finder too, must call it the same.
import { fold } from "../core/quotes.ts";
import { active, type Meeting } from "../meeting/state.ts";
import { reopenCarried } from "./carried.ts";
import { codeFinder } from "./code_quotes.ts";
import { isForBallots, lacksRuling, openFindings } from "./duties.ts";
import type { FileLookup } from "./file_lookup.ts";
import type { KeptFinding } from "./ledger.ts";
import type { Dismissal } from "./recall_events.ts";

export const sideOf = ({ evidence, deleted }: FileLookup): Dismissal["side"] =>
  evidence === "not-found" ? "missing" : deleted ? "deleted" : "present";

/** What a dismissal has in common with its finding, in that review and in each that carries it. */
export const faultKey = (
  { file, quote, title }: Pick<Dismissal, "file" | "quote" | "title">,
): string => JSON.stringify([file, quote, title]);

/** The owner's, then those of .moot.yaml, with the ids by which members name them. */
export function dismissalsOf(
  { dismissals = [], workspace }: Meeting,
): (Dismissal & { id: string })[] {
  const inFile = (workspace?.config?.dismissals ?? []).map((each) => (
    { ...each, key: JSON.stringify([each.file, each.quote, each.reason]) }
  ));
  return [...dismissals, ...inFile].map((each, at) => ({ ...each, id: `d${at + 1}` }));
}

/** Those of its file's dismissals whose code is still there, at the finding or within a few lines. */
function standingAt<Each extends Dismissal>(inFile: Each[], kept: KeptFinding): Each[] {
  if (!inFile.length) return [];
  const { quote: ownQuote, found: foundFirst } = kept.raised;
  const found = kept.foundNow ?? foundFirst;
  const ownSide = sideOf(found);
  const placesOf = codeFinder(found.excerpt?.text.split("\n") ?? []);
  return inFile.filter(({ side = "present", quote }) =>
    side === ownSide && (quote === ownQuote || placesOf(quote).length > 0)
  );
}

function repeatsWords({ title, why = "", excerpt = "" }: Dismissal, kept: KeptFinding): boolean {
  const { raised, foundNow } = kept;
  if (!title || fold(title) !== fold(raised.title) || fold(why) !== fold(raised.why ?? "")) {
    return false;
  }
  const linesOf = (text = "") => new Set(text.split("\n").map((line) => line.trim()));
  const before = linesOf(excerpt);
  const now = linesOf((foundNow ?? raised.found).excerpt?.text);
  return 2 * before.intersection(now).size >= Math.min(before.size, now.size);
}

/** One member that takes it for a fault of its own, or is unsure, keeps it standing. */
function isRuledSame(meeting: Meeting, kept: KeptFinding, id: string): boolean {
  // A drafter casts no ballot.
  const asked = active(meeting).map(({ seat }) => seat)
    .filter((seat) => seat !== kept.by || !isForBallots(meeting, kept));
  return !asked.some((seat) => lacksRuling(kept, seat)) &&
    kept.rulings.some(({ of }) => of === id) &&
    kept.rulings.every(({ ruling, of }) =>
      ruling === "refute" || !!of && !!kept.near?.includes(of)
    );
}

export function applyDismissals(meeting: Meeting): void {
  const byFile = Map.groupBy(dismissalsOf(meeting), ({ file }) => file);
  for (const kept of openFindings(meeting.ledger)) {
    const near = standingAt(byFile.get(kept.raised.file) ?? [], kept);
    if (!near.length && !kept.near) continue;
    kept.near = near.map(({ id }) => id);
    const same = near.find((dismissal) =>
      dismissal.key === kept.dismissal || repeatsWords(dismissal, kept) ||
      isRuledSame(meeting, kept, dismissal.id)
    );
    kept.dismissal = same?.key;
    if (same) kept.closed = { status: "dismissed", reason: same.reason };
    else if (near.length && meeting.recall?.changed) reopenCarried(kept);
  }
}
