import { useState } from "preact/hooks";
import type { BaseProceeding } from "../../src/rules/core/proceeding.ts";
import { Button } from "../ui/index.ts";
import { SaveDialog } from "./save_dialog.tsx";

/** For a meeting or a jury. */
export function SaveCouncil(
  { id, meeting }: { id: string; meeting: Pick<BaseProceeding, "simulated"> },
) {
  const [saving, setSaving] = useState(false);
  if (meeting.simulated) return null;
  return (
    <>
      <Button onClick={() => setSaving(true)}>Save as a council</Button>
      {saving && <SaveDialog makings={() => ({ from: id })} onClose={() => setSaving(false)} />}
    </>
  );
}
