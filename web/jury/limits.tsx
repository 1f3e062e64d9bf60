import { DEFAULT_SETTINGS } from "../../src/rules/core/defaults.ts";
import type { Limits } from "../../src/rules/core/settings.ts";
import { LimitFields } from "../composer/settings_fields.tsx";

interface Props {
  /** What holds where a field is left empty. */
  holding?: Limits;
  value?: Partial<Limits>;
  onChange(limits: Partial<Limits>): void;
}

export function JuryLimits({ holding, value, onChange }: Props) {
  return (
    <LimitFields
      draft={{ settings: value }}
      settings={{ ...DEFAULT_SETTINGS, ...holding }}
      update={({ settings }) => onChange({ ...value, ...settings })}
    />
  );
}
