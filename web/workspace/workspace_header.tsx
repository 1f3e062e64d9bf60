import type { MeetingProps } from "../slots.ts";

export function WorkspaceHeader(_props: MeetingProps) {
  return null;
}
