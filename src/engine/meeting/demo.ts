// The scripted meeting. It goes through the real rules, so its quotes are really checked.
import demo from "../../../data/demo/meeting.json" with { type: "json" };
import { scriptedSeat, withBlock } from "../../members/scripted.ts";
import { DEFAULT_SETTINGS } from "../../rules/core/defaults.ts";
import { nextVersion } from "../../rules/meeting/candidate.ts";
import type { StepName } from "../../rules/meeting/events.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import type { Particulars } from "../convene.ts";

const REPLIES: Record<string, { prose: string[]; fields: object }> = demo.replies;

export function demoMeeting(): Particulars {
  return {
    procedure: "meeting",
    brief: demo.brief,
    seats: demo.perspectives.map((perspective, position) => scriptedSeat(position, perspective)),
    settings: { ...DEFAULT_SETTINGS, floor: "turns" },
    council: null,
    workspace: null,
    playbook: null,
    review: false,
    from: null,
  };
}

export function demoReply(meeting: Meeting, seat: string, step: StepName): string {
  const round = step === "draft"
    ? nextVersion(meeting)
    : meeting.candidate?.version ?? (step === "floor" ? meeting.floor.cycles + 1 : 1);
  const { prose, fields } = REPLIES[`${step} ${round} ${seat}`];
  return withBlock(prose.join("\n\n"), fields);
}
