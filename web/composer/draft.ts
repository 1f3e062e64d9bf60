import { signal } from "@preact/signals";
import type { MeetingRequest } from "../../src/contract/meeting_requests.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import { confirm, stored } from "../ui/index.ts";

const remembered = stored<MeetingRequest>("draft", {});

/** The meeting being composed. It survives a reload, but what the owner acknowledged does not. */
export const draft = signal(remembered.value);

draft.subscribe((request) => {
  remembered.value = { ...request, acknowledge: undefined, acknowledgeFullAccess: undefined };
});

const defined = <Fields extends object>(fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;

export function patched(request: MeetingRequest, patch: Partial<MeetingRequest>): MeetingRequest {
  const settings = defined({ ...request.settings, ...patch.settings });
  return defined({ ...request, ...patch, settings });
}

export function updateDraft(patch: Partial<MeetingRequest>): void {
  draft.value = patched(draft.value, patch);
}

/** Sends a request, and again once the owner accepts that uncommitted work is left out. */
export async function acknowledging(
  send: (accepted: Pick<MeetingRequest, "acknowledge">) => Promise<unknown>,
): Promise<void> {
  try {
    await send({});
  } catch (error) {
    if (!(error instanceof Refusal && error.details?.changed)) throw error;
    const agreed = await confirm({
      title: "The folder has uncommitted work",
      body:
        "The drafter starts from the last commit, without that work. Your files stay as they are.",
      action: "Leave it out",
    });
    if (agreed) await send({ acknowledge: true });
  }
}
