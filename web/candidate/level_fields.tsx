import { FULL_ACCESS_READS_ALL } from "../../src/contract/withheld_words.ts";
import { writes } from "../../src/rules/core/levels.ts";
import { resolveSettings } from "../../src/rules/core/resolve_settings.ts";
import { keysIn } from "../../src/rules/core/setting_keys.ts";
import type { Level } from "../../src/rules/core/workspace.ts";
import { SettingField } from "../composer/settings_fields.tsx";
import type { DraftProps } from "../slots.ts";
import { Checkbox, Notice, Select } from "../ui/index.ts";

const LEVELS: Record<Level, { label: string; hint: string }> = {
  "talk": {
    label: "Talk",
    hint: "Members open no file and run nothing. They are still sent the diff under review, " +
      "the latest commits' subjects and the names of withheld files.",
  },
  "read-only": {
    label: "Read only",
    hint: "Members read the workspace and run commands in a sandbox, with no writes or network.",
  },
  "workspace-write": {
    label: "Implement",
    hint: "After the debate the drafter makes the change, sandboxed, in a checkout of its own. " +
      "Your files stay as they are until you apply it.",
  },
  "full-access": { label: "Full access", hint: "As Implement, with no sandbox." },
};

const OPTIONS = Object.entries(LEVELS).map(([value, { label }]) => ({
  value: value as Level,
  label: `${label} (${value})`,
}));

/** The rest are placed by hand, as each shows only at some levels or with a playbook. */
const OTHER_KEYS = keysIn("workspace").filter((key) =>
  !["level", "network", "shell", "checks", "implementLimit", "failOn"].includes(key)
);

/** What members may do in the workspace. The composer and Adjust share it. */
export function LevelFields(props: DraftProps & { resuming?: boolean; review?: boolean }) {
  const { draft, update } = props;
  const form = { ...props, settings: resolveSettings({ folder: true, request: draft.settings }) };
  const { level, shell, checks } = form.settings;
  const takesChecks = writes(level) || props.review || checks.length > 0;
  const choose = (level: Level) =>
    update({
      settings: {
        level,
        ...!writes(level) && { network: false, checks: [] },
        ...level === "full-access" && !form.settings.network && { network: undefined },
      },
      acknowledgeFullAccess: undefined,
    });
  return (
    <div class="stack">
      <Select
        label="Level"
        hint={LEVELS[level].hint}
        options={OPTIONS}
        value={level}
        onChange={choose}
      />
      {level === "full-access" && <FullAccess draft={draft} update={update} />}
      {takesChecks && <SettingField name="checks" placeholder="npm test" {...form} />}
      {(writes(level) || checks.length > 0) && <SettingField name="implementLimit" {...form} />}
      {level === "workspace-write" && <SettingField name="network" {...form} />}
      {level !== "talk" && (
        <Checkbox
          label="No shell"
          hint="Members work on files and run no commands. For a machine whose sandbox cannot start."
          checked={!shell}
          onChange={(off) => update({ settings: { shell: !off } })}
        />
      )}
      {OTHER_KEYS.map((name) => <SettingField key={name} name={name} {...form} />)}
    </div>
  );
}

function FullAccess({ draft, update }: DraftProps) {
  return (
    <Notice tone="bad" title="Full access has no boundary">
      <div class="stack tight">
        <p>
          The implementer and the checks can read your credentials, change any file of yours and use
          the network. Text in the repository can steer them. {FULL_ACCESS_READS_ALL}
        </p>
        <Checkbox
          label="I accept that for this meeting"
          checked={draft.acknowledgeFullAccess ?? false}
          onChange={(accepted) => update({ acknowledgeFullAccess: accepted || undefined })}
        />
      </div>
    </Notice>
  );
}
