import { useEffect } from "preact/hooks";
import type { CouncilView } from "../../src/contract/council.ts";
import { DialogButton, type Resource, Select, toast } from "../ui/index.ts";
import { type CouncilFields, SaveDialog } from "./save_dialog.tsx";

export interface PickerProps {
  councils: Resource<CouncilView[]>;
  /** The council that applies: null for none, and undefined while the server has not said. */
  name?: string | null;
  /** The owner chose a council, or none. Its members and settings replace the draft's. */
  onCouncil(name: string | null): void;
  /** A council was saved, or is gone. The rest of the draft stays as it is. */
  onName(name?: string): void;
  /** Adds a button that saves the draft as a council. */
  councilToSave?(seated?: CouncilView): Promise<CouncilFields>;
}

export function CouncilPicker(
  { councils: saved, name, onCouncil, onName, councilToSave }: PickerProps,
) {
  const { data: councils, reload } = saved;
  const seated = councils?.find((each) => each.name === name);
  const options = (councils ?? []).map(({ name }) => ({ value: name, label: name }));

  // A remembered draft may name a council that has since been renamed or removed.
  useEffect(() => {
    if (!councils || !name || seated) return;
    toast(`There is no longer a council ${name}. Check who is seated.`);
    onName(undefined);
  }, [councils]);

  function onSaved(saved: CouncilView): void {
    onName(saved.name);
    reload();
  }

  return (
    <div class="row">
      {options.length > 0 && (
        <Select
          label="Saved council"
          hideLabel
          options={[{ value: "", label: "No saved council" }, ...options]}
          value={seated?.name ?? ""}
          onChange={(name) => onCouncil(name || null)}
        />
      )}
      {councilToSave && (
        <DialogButton
          variant="quiet"
          small
          dialog={(onClose) => (
            <SaveDialog
              name={seated?.name}
              fields={() => councilToSave(seated)}
              onSaved={onSaved}
              onClose={onClose}
            />
          )}
        >
          Save council
        </DialogButton>
      )}
    </div>
  );
}
