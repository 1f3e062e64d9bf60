import { useState } from "preact/hooks";
import { FULL_ACCESS_READS_ALL } from "../../src/contract/withheld_words.ts";
import { DEFAULT_SETTINGS } from "../../src/rules/core/defaults.ts";
import { writes } from "../../src/rules/core/levels.ts";
import type { Settings } from "../../src/rules/core/settings.ts";
import type { Level } from "../../src/rules/core/workspace.ts";
import type { DraftProps } from "../slots.ts";
import { Checkbox, Notice, NumberField, Select, TextArea } from "../ui/index.ts";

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

/** What members may do in the workspace. The composer and Adjust share it. */
export function LevelFields({ draft, update }: DraftProps) {
  const { level = "read-only", network = false, shell = true } = draft.settings ?? {};
  const set = (settings: Partial<Settings>) => update({ settings });
  const choose = (level: Level) =>
    update({
      settings: { level, ...!writes(level) && { network: false, checks: [] } },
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
      {writes(level) && <ImplementerFields draft={draft} update={update} />}
      {level === "workspace-write" && (
        <Checkbox
          label="Allow the network"
          hint="For the implementer and the checks. They could then send your code elsewhere."
          checked={network}
          onChange={(network) => set({ network })}
        />
      )}
      {level !== "talk" && (
        <Checkbox
          label="No shell"
          hint="Members work on files and run no commands. For a machine whose sandbox cannot start."
          checked={!shell}
          onChange={(off) => set({ shell: !off })}
        />
      )}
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

const commandsIn = (text: string): string[] =>
  text.split("\n").map((line) => line.trim()).filter(Boolean);

function ImplementerFields({ draft, update }: DraftProps) {
  const { checks = [], implementLimit } = draft.settings ?? {};
  const [typed, setTyped] = useState("");
  // Blank lines stay while they are being typed, though the request holds none.
  const text = commandsIn(typed).join("\n") === checks.join("\n") ? typed : checks.join("\n");
  return (
    <>
      <TextArea
        label="Checks"
        hint="One command a line. Moot runs them on the candidate's commit, and voters see the results."
        placeholder="npm test"
        rows={2}
        value={text}
        onChange={(text) => {
          setTyped(text);
          update({ settings: { checks: commandsIn(text) } });
        }}
      />
      <NumberField
        label="Implementer time (seconds)"
        hint="For each version of the change, and as long again for its checks."
        min={60}
        max={14_400}
        placeholder={`${DEFAULT_SETTINGS.implementLimit}`}
        value={implementLimit}
        onChange={(implementLimit) => update({ settings: { implementLimit } })}
      />
    </>
  );
}
