import type { DraftProps } from "../slots.ts";

export function CouncilPicker(_props: DraftProps) {
  return null;
}
