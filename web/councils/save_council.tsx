import type { MeetingProps } from "../slots.ts";

export function SaveCouncil(_props: MeetingProps) {
  return null;
}
