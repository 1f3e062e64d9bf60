import type { MeetingProps } from "../slots.ts";

export function Findings(_props: MeetingProps) {
  return null;
}
