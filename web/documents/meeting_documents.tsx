import type { MeetingProps } from "../slots.ts";

export function MeetingDocuments(_props: MeetingProps) {
  return null;
}
