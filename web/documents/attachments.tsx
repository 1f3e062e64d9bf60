import type { DraftProps } from "../slots.ts";

export function Attachments(_props: DraftProps) {
  return null;
}
