import { useState } from "preact/hooks";
import type { ConnectionView, SeatChoice } from "../../src/contract/connection.ts";
import type { CouncilView } from "../../src/contract/council.ts";
import { keptSettings } from "../../src/contract/setting_groups.ts";
import { seatId } from "../../src/rules/core/letters.ts";
import { mergeChoices, resolveSettings } from "../../src/rules/core/resolve_settings.ts";
import type { Settings } from "../../src/rules/core/settings.ts";
import { api, read } from "../api.ts";
import { drafterAmong, DrafterFields } from "../composer/drafter.tsx";
import { Seats } from "../composer/seats.tsx";
import { LimitFields, ProcedureFields, ResearchField } from "../composer/settings_fields.tsx";
import { PanelFields } from "../jury/panel_fields.tsx";
import { Disclosure, FormDialog, TextField } from "../ui/index.ts";

interface Props {
  council: CouncilView;
  connections: ConnectionView[];
  onSaved(): void;
  onClose(): void;
}

export function EditDialog({ council, connections, onSaved, onClose }: Props) {
  const [name, setName] = useState(council.name);
  const [members, setMembers] = useState<SeatChoice[]>(council.members);
  const [jury, setJury] = useState(council.jury ?? {});
  const [chosen, choose] = useState<Partial<Settings>>(council.settings);
  const settings = resolveSettings({ request: chosen });
  const update = (patch: { settings?: Partial<Settings> }) =>
    choose(mergeChoices({ ...chosen, ...patch.settings }));
  const form = { draft: { settings: chosen }, settings, update };
  const seats = members.map(({ connection }, position) => ({
    name: "A removed connection",
    browses: true,
    ...connections.find(({ id }) => id === connection),
    id: seatId(position),
  }));

  function seat(after: SeatChoice[], removed?: number): void {
    setMembers(after);
    if (chosen.drafter || chosen.neutralDrafter) {
      update({ settings: drafterAmong(settings, after.length, removed) });
    }
  }

  async function save(): Promise<void> {
    const json = { name, members, jury, settings: keptSettings(chosen) };
    await read(api.councils[":name"].$patch({ param: { name: council.id }, json }));
    onSaved();
  }

  return (
    <FormDialog title="Edit the council" submit="Save" act={save} onClose={onClose} wide>
      <TextField label="Name" value={name} onChange={setName} required autofocus />
      <Seats members={members} connections={connections} onChange={seat} />
      <div class="folds">
        <Disclosure summary="Procedure">
          <DrafterFields {...form} seats={seats} />
          <ProcedureFields {...form} />
          <ResearchField {...form} seats={seats} />
        </Disclosure>
        <Disclosure summary="Limits">
          <LimitFields {...form} />
        </Disclosure>
        <Disclosure summary="In a jury" open={!!council.jury?.judge}>
          <PanelFields
            {...jury}
            connections={connections}
            onChange={(patch) => {
              const { judge, debate, via } = { ...jury, ...patch };
              setJury({ judge: judge ?? undefined, debate, via: via ?? undefined });
            }}
          />
        </Disclosure>
      </div>
    </FormDialog>
  );
}
