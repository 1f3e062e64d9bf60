import type { MeetingRequest } from "../../src/contract/meeting_requests.ts";
import { keptSettings } from "../../src/contract/setting_groups.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import { storedDraft } from "../composer/draft.ts";
import { confirm } from "../ui/index.ts";

/** The owner acknowledges a risk for one meeting, so that is never stored. */
export const meetingDraft = storedDraft<MeetingRequest>("draft", {
  acknowledge: undefined,
  acknowledgeFullAccess: undefined,
});

/** Clears the draft's members and settings, which would override the council's. */
export function seatCouncil(council: string | null): void {
  meetingDraft.update({ council, members: undefined, settings: keptSettings({}) });
}

/** Sends a request, and again if the owner agrees to leave uncommitted work out. Otherwise false. */
export async function acknowledging<Answer>(
  send: (accepted: Pick<MeetingRequest, "acknowledge">) => Promise<Answer>,
): Promise<Answer | false> {
  try {
    return await send({});
  } catch (error) {
    if (!(error instanceof Refusal && error.details?.changed)) throw error;
    const agreed = await confirm({
      title: "The folder has uncommitted work",
      body:
        "The drafter starts from the last commit, without that work. Your files stay as they are.",
      action: "Leave it out",
    });
    return agreed && await send({ acknowledge: true });
  }
}
