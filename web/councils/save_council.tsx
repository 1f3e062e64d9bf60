import type { BaseProceeding } from "../../src/rules/core/proceeding.ts";
import { DialogButton } from "../ui/index.ts";
import { SaveDialog } from "./save_dialog.tsx";

export function SaveCouncil({ proceeding: { id } }: { proceeding: BaseProceeding }) {
  const fields = () => ({ from: id });
  return (
    <DialogButton dialog={(onClose) => <SaveDialog fields={fields} onClose={onClose} />}>
      Save as a council
    </DialogButton>
  );
}
