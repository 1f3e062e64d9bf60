import { useEffect, useState } from "preact/hooks";
import { keptSettings } from "../../src/contract/setting_groups.ts";
import { mergeChoices } from "../../src/rules/core/resolve_settings.ts";
import { api, read } from "../api.ts";
import type { DraftProps } from "../slots.ts";
import { Button, Select, useLoad } from "../ui/index.ts";
import { type Makings, SaveDialog } from "./save_dialog.tsx";

/** Unsets the draft's members and settings, so that the council's own show through. */
export const seating = (name: string): DraftProps["draft"] => (
  { council: name || undefined, members: undefined, settings: keptSettings({}) }
);

export function CouncilPicker({ draft, update }: DraftProps) {
  const { data: councils, reload } = useLoad(() => read(api.councils.$get()));
  const [saving, setSaving] = useState(false);
  const named = councils?.find(({ name }) => name === draft.council);
  const proceeding = named ??
    (draft.members ? undefined : councils?.find((council) => council.default));

  // A remembered draft may name a council that has since been renamed or removed.
  useEffect(() => {
    if (councils && draft.council && !named) update({ council: undefined });
  }, [councils]);

  async function makings(): Promise<Makings> {
    const members = draft.members ?? proceeding?.members ??
      (await read(api.estimate.$post({ json: {} }))).seats
        .map(({ connectionId }) => ({ connection: connectionId }));
    const settings = keptSettings(mergeChoices(proceeding?.settings, draft.settings));
    return { members, settings, jury: proceeding?.jury };
  }

  const options = (councils ?? []).map(({ name }) => ({ value: name, label: name }));
  if (!proceeding || !councils?.some((council) => council.default)) {
    options.unshift({
      value: "",
      label: !proceeding && draft.members ? "Not saved" : "Ready connections",
    });
  }
  return (
    <div class="row">
      {!!councils?.length && (
        <Select
          label="Saved council"
          hideLabel
          options={options}
          value={proceeding?.name ?? ""}
          onChange={(name) => update(seating(name))}
        />
      )}
      <Button variant="quiet" small onClick={() => setSaving(true)}>Save council</Button>
      {saving && (
        <SaveDialog
          name={proceeding?.name}
          makings={makings}
          onSaved={({ name }) => {
            update({ council: name });
            reload();
          }}
          onClose={() => setSaving(false)}
        />
      )}
    </div>
  );
}
