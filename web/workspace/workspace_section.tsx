import type { DraftProps } from "../slots.ts";

export function WorkspaceSection(_props: DraftProps) {
  return null;
}
