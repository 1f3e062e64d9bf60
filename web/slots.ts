// What the composer and the meeting page hand to the features that they host.
import type { MeetingRequest } from "../src/contract/meeting_requests.ts";
import type { Meeting } from "../src/rules/meeting/state.ts";

export interface DraftProps {
  /** The request, as far as the owner has filled it in. */
  draft: MeetingRequest;
  /** `settings` is merged field by field. Anything set to `undefined` returns to its default. */
  update(patch: Partial<MeetingRequest>): void;
}

export interface MeetingProps {
  id: string;
  meeting: Meeting;
}
