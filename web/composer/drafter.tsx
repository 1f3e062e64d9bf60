import { seatId } from "../../src/rules/core/letters.ts";
import type { Seat } from "../../src/rules/core/seat.ts";
import type { Settings } from "../../src/rules/core/settings.ts";
import { Checkbox, Select } from "../ui/index.ts";
import type { SettingsProps } from "./settings_fields.tsx";

type Drafting = Pick<Settings, "drafter" | "neutralDrafter">;

/** The drafter keeps its role when the letters shift, and seat A takes over if it leaves. */
export function drafterAmong(was: Drafting, seats: number, removed = Infinity): Drafting {
  const before = Array.from({ length: seats + 1 }, (_, at) => seatId(at)).indexOf(was.drafter);
  return {
    drafter: seatId(Math.max(0, before === removed ? 0 : before - Number(removed < before))),
    neutralDrafter: was.neutralDrafter && seats > 2,
  };
}

export function DrafterFields(
  { settings, update, seats }: SettingsProps & { seats: Pick<Seat, "id" | "name">[] },
) {
  return (
    <div class="stack tight">
      <Select
        label="Drafter"
        options={seats.map(({ id, name }) => ({ value: id, label: `${id}. ${name}` }))}
        value={settings.drafter}
        onChange={(drafter) => update({ settings: { drafter } })}
      />
      <Checkbox
        label="Neutral: writes the answer, but neither debates nor votes"
        hint={seats.length < 3 && "This takes three seats or more."}
        disabled={seats.length < 3 && !settings.neutralDrafter}
        checked={settings.neutralDrafter}
        onChange={(neutralDrafter) => update({ settings: { neutralDrafter } })}
      />
    </div>
  );
}
