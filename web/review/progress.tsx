// Where a review has got to.
import { answerOf, partsDone, slotPerSeat } from "../../src/rules/core/batch.ts";
import { nextStep, phaseOf } from "../../src/rules/meeting/next_step.ts";
import { composesReport, type Meeting } from "../../src/rules/meeting/state.ts";
import { askedOf } from "../../src/rules/review/duties.ts";
import { proofsDue } from "../../src/rules/review/ledger.ts";
import { ActivityList } from "../meeting/record/footnotes.tsx";
import { useLive } from "../proceeding/live.ts";
import { Speaker } from "../proceeding/looks.tsx";
import { list } from "../ui/index.ts";

const STAGES = {
  opening: "Search",
  proofs: "Proofs",
  floor: "Examination",
  answers: "Answers",
  draft: "Report",
  checks: "Checks",
  ballot: "Vote",
  closed: "Result",
};
type ReviewStage = keyof typeof STAGES;

function stageOf(meeting: Meeting): ReviewStage {
  const { batch, status } = meeting;
  if (status !== "complete" && !batch && nextStep(meeting).do === "prove") return "proofs";
  const phase = phaseOf(meeting);
  const answering = phase === "floor" && batch?.slots.every(({ seat }) => {
    const { rule, answer } = askedOf(meeting, seat);
    return answer.length && !rule.length;
  });
  return answering ? "answers" : phase;
}

export function ReviewAgenda({ meeting }: { meeting: Meeting }) {
  const now = stageOf(meeting);
  const left = ["checks", ...composesReport(meeting) ? ["draft", "ballot"] : []];
  return Object.entries(STAGES).filter(([stage]) => stage === now || !left.includes(stage))
    .map(([stage, label]) => (
      <li key={stage} aria-current={stage === now ? "step" : undefined}>{label}</li>
    ));
}

/** What each member, or Moot, is doing now. */
export function ReviewProgress({ meeting }: { meeting: Meeting }) {
  if (meeting.status !== "running") return null;
  const { batch, ledger } = meeting;
  const proving = list(proofsDue(ledger).map(({ finding }) => finding));
  const own = stageOf(meeting) === "checks"
    ? "Running the checks"
    : stageOf(meeting) === "proofs" && `Running proofs${proving && `: ${proving}`}`;
  return (
    <ul class="plain review-progress" aria-label="Progress">
      {own && (
        <li data-member="moot">
          <Speaker proceeding={meeting} by="moot" />
          <span class="working">{own}</span>
        </li>
      )}
      {batch && slotPerSeat(batch).map((slot) => (
        <li key={slot.seat} data-member={slot.seat}>
          <Speaker proceeding={meeting} by={slot.seat} />
          {slot.done
            ? <span class="muted small">{answerOf(slot) ? "Done" : "Failed"}</span>
            : <Task meeting={meeting} seat={slot.seat} />}
          <span class="hint">{partsDone(batch, slot.seat)}</span>
        </li>
      ))}
    </ul>
  );
}

const DOING: Record<string, string> = {
  opening: "Searching, blind",
  floor: "Speaking",
  draft: "Writing the report",
  ballot: "Voting",
};

function Task({ meeting, seat }: { meeting: Meeting; seat: string }) {
  const activity = useLive((stream) => stream.speech[seat]?.activity.at(-1));
  const waiting = useLive((stream) => seat in stream.waits);
  const { rule, answer } = askedOf(meeting, seat);
  const duties = [
    rule.length && `Examining ${list(rule)}`,
    answer.length && `Answering for ${list(answer)}`,
  ].filter(Boolean).join(". ");
  return (
    <>
      <span class="working">{waiting ? "Waiting" : duties || DOING[phaseOf(meeting)]}</span>
      {activity && <ActivityList activity={[activity]} />}
    </>
  );
}
