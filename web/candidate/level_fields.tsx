import type { DraftProps } from "../slots.ts";

export function LevelFields(_props: DraftProps) {
  return null;
}
