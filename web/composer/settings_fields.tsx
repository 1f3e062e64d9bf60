// The fields that the composer, Adjust and Reconvene share.
import type { Seat } from "../../src/rules/core/seat.ts";
import { keysIn, LIMIT_KEYS, settingOf } from "../../src/rules/core/setting_keys.ts";
import type { SettingKey, Settings } from "../../src/rules/core/settings.ts";
import type { DraftProps } from "../slots.ts";
import { Checkbox, LinesField, list, NumberField, Segmented, Select } from "../ui/index.ts";

export interface SettingsProps extends DraftProps {
  /** What would hold, with the defaults filled in. */
  settings: Settings;
  /** Leaves out the settings that cannot change once a meeting has begun. */
  resuming?: boolean;
}

/** A range with more numbers than this is typed, not picked from a list. */
const MAX_LISTED = 10;
/** More choices than this do not fit side by side. */
const MAX_SEGMENTS = 4;

const optionOf = (value: string) => ({ value, label: value[0].toUpperCase() + value.slice(1) });

/** The server checks the ranges, and says which is wrong even when the field is folded away. */
export function SettingField(
  { name, placeholder, draft, settings, update, resuming }: SettingsProps & {
    name: SettingKey;
    placeholder?: string;
  },
) {
  const setting = settingOf(name);
  if (resuming && setting.fixed) return null;
  const value = settings[name];
  const field = {
    label: setting.unit ? `${setting.label} (${setting.unit})` : setting.label,
    hint: setting.hint,
    onChange: (value: unknown) => update({ settings: { [name]: value } }),
  };
  if (typeof value === "boolean") return <Checkbox {...field} checked={value} />;
  if (Array.isArray(value)) {
    return <LinesField {...field} placeholder={placeholder} rows={2} value={value} />;
  }
  if (setting.kind === "choice") {
    const Choice = setting.choices.length > MAX_SEGMENTS ? Select : Segmented;
    return <Choice {...field} options={setting.choices.map(optionOf)} value={`${value}`} />;
  }
  if (setting.kind === "whole" && setting.max - setting.min < MAX_LISTED) {
    const { min, max } = setting;
    const options = Array.from({ length: max - min + 1 }, (_, index) => optionOf(`${min + index}`));
    const onChange = (value: string) => field.onChange(Number(value));
    return <Select {...field} options={options} value={`${value}`} onChange={onChange} />;
  }
  const typed = draft.settings?.[name];
  return (
    <NumberField
      {...field}
      step="any"
      placeholder={`${value ?? placeholder ?? "None"}`}
      value={typeof typed === "number" ? typed : undefined}
    />
  );
}

/** The drafter and research have fields of their own, which need the seats. */
const PROCEDURE_KEYS = keysIn("procedure")
  .filter((key) => !["drafter", "neutralDrafter", "research", "deepResearch"].includes(key));

export function ProcedureFields(form: SettingsProps) {
  return (
    <div class="columns">
      {PROCEDURE_KEYS.map((name) => <SettingField key={name} name={name} {...form} />)}
    </div>
  );
}

const RESEARCH_HINTS = {
  off: "No member is offered a search tool.",
  on: "Members may search the web, and give a source and date for each outside fact.",
  deep:
    "Members search before taking a position, compare sources, and list what stayed unverified.",
};

export function ResearchField(
  { settings, update, seats }: SettingsProps & { seats: Pick<Seat, "name" | "browses">[] },
) {
  const depth = settings.deepResearch ? "deep" : settings.research ? "on" : "off";
  const unable = seats.filter(({ browses }) => !browses).map(({ name }) => name);
  const caveat = depth !== "off" && unable.length ? ` ${list(unable)} cannot browse.` : "";
  return (
    <Segmented
      label="Web research"
      hint={RESEARCH_HINTS[depth] + caveat}
      options={[{ value: "off", label: "Off" }, { value: "on", label: "Research" }, {
        value: "deep",
        label: "Deep research",
      }]}
      value={depth}
      onChange={(depth) =>
        update({ settings: { research: depth !== "off", deepResearch: depth === "deep" } })}
    />
  );
}

export function LimitFields({ allowance, ...form }: SettingsProps & { allowance?: number }) {
  const placeholders: Partial<Record<SettingKey, string>> = {
    callLimit: `The allowance${allowance ? `: ${allowance}` : ""}`,
    maxOutput: "By model",
  };
  return (
    <div class="columns">
      {LIMIT_KEYS.toReversed().map((name) => (
        <SettingField
          key={name}
          name={name}
          placeholder={placeholders[name]}
          {...form}
        />
      ))}
    </div>
  );
}
