import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CouncilRequest, CouncilView } from "../../src/contract/council.ts";
import { SETTING_GROUPS } from "../../src/contract/setting_groups.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import { api, read } from "../api.ts";
import { Checkbox, Chip, confirm, FormDialog, TextField, toast } from "../ui/index.ts";

export type CouncilFields = Partial<Pick<CouncilRequest, "members" | "settings" | "jury" | "from">>;

interface SaveProps {
  name?: string;
  /** Called on saving, as it may have to ask the server who would sit. */
  fields(): CouncilFields | Promise<CouncilFields>;
  onSaved?(council: CouncilView): void;
  onClose(): void;
  /** Fields that take the place of the choice of settings to keep. */
  children?: ComponentChildren;
}

/** Saves a council, and asks the owner before replacing one of the same name. */
async function saveAsking(json: CouncilFields & { name: string; without: string[] }) {
  try {
    return await read(api.councils.$post({ json }));
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "conflict") throw error;
    const body =
      "A council of that name is already saved. It keeps the settings that are not given here.";
    if (await confirm({ title: `Replace ${json.name}?`, body, action: "Replace" })) {
      return await read(api.councils.$post({ json: { ...json, replace: true } }));
    }
  }
}

export function SaveDialog({ fields, onSaved, onClose, children, ...given }: SaveProps) {
  const [name, setName] = useState(given.name ?? "");
  const [without, setWithout] = useState<string[]>([]);
  const [asDefault, setAsDefault] = useState(false);
  async function save() {
    const saved = await saveAsking({ ...await fields(), name, without });
    if (!saved) return false;
    if (asDefault) await read(api.councils.default.$put({ json: { council: saved.id } }));
    toast(`Saved the council ${saved.name}`);
    onSaved?.(saved);
  }
  const toggle = (group: string) =>
    setWithout(
      without.includes(group) ? without.filter((each) => each !== group) : [...without, group],
    );
  return (
    <FormDialog title="Save a council" submit="Save" act={save} onClose={onClose}>
      <TextField label="Name" value={name} onChange={setName} required autofocus />
      {children ?? (
        <fieldset class="field">
          <legend>Keep with its members</legend>
          <div class="row">
            {Object.keys(SETTING_GROUPS).map((group) => (
              <Chip
                key={group}
                pressed={!without.includes(group)}
                onClick={() => toggle(group)}
              >
                {group}
              </Chip>
            ))}
          </div>
        </fieldset>
      )}
      <Checkbox label="Make it the default" checked={asDefault} onChange={setAsDefault} />
    </FormDialog>
  );
}
