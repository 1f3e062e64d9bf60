// What each step of a review asks for.
import meetingPhrases from "../../../data/prompts/meeting/phrases.json" with { type: "json" };
import answer from "../../../data/prompts/review/answer.md" with { type: "text" };
import ballot from "../../../data/prompts/review/ballot.md" with { type: "text" };
import draft from "../../../data/prompts/review/draft.md" with { type: "text" };
import examine from "../../../data/prompts/review/examine.md" with { type: "text" };
import phrases from "../../../data/prompts/review/phrases.json" with { type: "json" };
import search from "../../../data/prompts/review/search.md" with { type: "text" };
import { writes } from "../../rules/core/levels.ts";
import { candidateOf } from "../../rules/meeting/candidate.ts";
import type { StepName } from "../../rules/meeting/events.ts";
import { ownObjections } from "../../rules/meeting/objections.ts";
import { draftOf, type Meeting } from "../../rules/meeting/state.ts";
import { askedOf } from "../../rules/review/duties.ts";
import { fill, lines } from "../markup.ts";
import { rulingNotes, searchNote } from "./recall_text.ts";

export const REVIEW_TEMPLATES = [search, draft, ballot, ...Object.values(phrases)];

/** How to write a finding, and a proof if one could be run. */
function findingForm({ workspace }: Meeting, canProve: boolean) {
  return {
    finding: fill(phrases.finding, { proof: canProve ? phrases.proofField : "" }),
    proofs: canProve
      ? phrases.proofs + (workspace?.change && !workspace.change.whole ? phrases.proofsOnBase : "")
      : "",
  };
}

function turn(meeting: Meeting, seat: string, canProve: boolean): string {
  const { rule, answer: own } = askedOf(meeting, seat);
  const { finding, proofs } = findingForm(meeting, canProve);
  const fields = [
    rule.length && phrases.rulings,
    own.length && phrases.withdraws,
    ownObjections(meeting, seat).length && phrases.resolves,
    `"findings": [${finding}]`,
  ].filter(Boolean);
  return lines(
    rule.length && `Rule on: ${rule.join(", ")}\n${fill(examine)}`,
    rulingNotes(meeting, rule),
    own.length && `Answer for: ${own.join(", ")}\n${fill(answer)}`,
    !rule.length && !own.length && phrases.nothingDue,
    phrases.mayAdd + proofs,
    `\n\`\`\`json\n{${fields.join(",\n")}}\n\`\`\``,
  );
}

function vote(meeting: Meeting, seat: string): string {
  const { rule } = askedOf(meeting, seat);
  return fill(ballot, {
    entry: candidateOf(meeting).entry,
    subject: draftOf(meeting)?.commit ? meetingPhrases.voteOnCommit : meetingPhrases.voteOnReview,
    ...rule.length && {
      examine: `\nRule on: ${lines(rule.join(", "), fill(examine), rulingNotes(meeting, rule))}`,
      rulings: `,\n${phrases.rulings}`,
    },
  });
}

export function reviewInstruction(
  meeting: Meeting,
  step: StepName,
  seat: string,
  canProve: boolean,
): string {
  switch (step) {
    case "opening":
      return lines(
        meeting.session > 1 && meeting.ledger.findings.length && phrases.searchAgain,
        meeting.session === 1 && searchNote(meeting),
        fill(search, findingForm(meeting, canProve)),
      );
    case "floor":
      return turn(meeting, seat, canProve);
    case "draft": {
      const task = [
        meeting.candidate ? meetingPhrases.revise : phrases.write,
        writes(meeting.settings.level) && meetingPhrases.implement,
      ].filter(Boolean).join(" ");
      return fill(draft, { task, ...findingForm(meeting, canProve) });
    }
    case "ballot":
      return vote(meeting, seat);
  }
}
