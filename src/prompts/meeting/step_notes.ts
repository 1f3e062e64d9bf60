// What a member must know of how the meeting came to its step, and of what will follow.
import notes from "../../../data/prompts/meeting/step_notes.json" with { type: "json" };
import { writes } from "../../rules/core/levels.ts";
import { isUndebated } from "../../rules/meeting/auto_floor.ts";
import type { StepName } from "../../rules/meeting/events.ts";
import { ownObjections } from "../../rules/meeting/objections.ts";
import { ownerQuestions } from "../../rules/meeting/questions.ts";
import { type Meeting, standingOf } from "../../rules/meeting/state.ts";
import { fill, lines } from "../markup.ts";

function floorNote(meeting: Meeting, seat: string): string {
  const { floor, settings, candidate } = meeting;
  const objected = ownObjections(meeting, seat).some(({ entry }) => entry === candidate?.entry);
  return lines(
    floor.cycles === 0 && settings.floor !== "turns" && notes.speakToSplit,
    objected && notes.draftFollows,
  );
}

function ballotNote(meeting: Meeting, seat: string): string {
  const asked = ownerQuestions(meeting).find((question) => question.seat === seat);
  const opened = standingOf(meeting, seat).opening !== null;
  return lines(
    isUndebated(meeting) && (opened ? notes.voteAgainstOpening : notes.voteOnFollowUp),
    asked && fill(notes.voteAfterAsking, { entry: asked.entry }),
  );
}

export function stepNote(meeting: Meeting, step: StepName, seat: string): string | false {
  switch (step) {
    case "opening":
      return writes(meeting.settings.level) && notes.codeFollows;
    case "floor":
      return meeting.floor.divided !== null && floorNote(meeting, seat);
    case "draft":
      return ownerQuestions(meeting).length > 0 && notes.draftWithQuestions;
    case "ballot":
      return ballotNote(meeting, seat);
  }
}
