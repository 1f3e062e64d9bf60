import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CouncilRequest, CouncilView } from "../../src/contract/council.ts";
import { SETTING_GROUPS } from "../../src/contract/setting_groups.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import { api, read } from "../api.ts";
import { Checkbox, Chip, confirm, FormDialog, TextField, toast, useAction } from "../ui/index.ts";

export type Makings = Partial<Pick<CouncilRequest, "members" | "settings" | "jury" | "from">>;

interface SaveProps {
  name?: string;
  /** Worked out on saving. */
  makings(): Makings | Promise<Makings>;
  onSaved?(council: CouncilView): void;
  onClose(): void;
  /** Fields that take the place of the choice of settings to keep. */
  children?: ComponentChildren;
}

/** Asks before it overwrites. */
async function saveAsking(json: Makings & { name: string; without: string[] }) {
  try {
    return await read(api.councils.$post({ json }));
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "conflict") throw error;
    const body = "A council of that name is already saved.";
    if (await confirm({ title: `Replace ${json.name}?`, body, action: "Replace" })) {
      return await read(api.councils.$post({ json: { ...json, replace: true } }));
    }
  }
}

export function SaveDialog({ makings, onSaved, onClose, children, ...given }: SaveProps) {
  const [name, setName] = useState(given.name ?? "");
  const [without, setWithout] = useState<string[]>([]);
  const [asDefault, setAsDefault] = useState(false);
  const action = useAction(async () => {
    const saved = await saveAsking({ ...await makings(), name, without });
    if (!saved) return;
    if (asDefault) await read(api.councils.default.$put({ json: { council: saved.id } }));
    toast(`Saved the council ${saved.name}`);
    onSaved?.(saved);
    onClose();
  });
  const toggle = (group: string) =>
    setWithout(
      without.includes(group) ? without.filter((each) => each !== group) : [...without, group],
    );
  return (
    <FormDialog title="Save a council" submit="Save" action={action} onClose={onClose}>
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
