import type { MeetingProps } from "../slots.ts";

export function CandidatePanel(_props: MeetingProps) {
  return null;
}
