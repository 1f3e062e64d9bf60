import { SEVERITIES } from "../../src/rules/core/levels.ts";
import type { Settings } from "../../src/rules/core/settings.ts";
import { api, read } from "../api.ts";
import type { WorkspaceProps } from "../slots.ts";
import { confirm, LinesField, Select, TextField, useLoad } from "../ui/index.ts";

const FAIL_ON: { value: Settings["failOn"]; label: string }[] = [
  { value: "none", label: "No finding" },
  ...SEVERITIES.map((value, rank) => ({ value, label: rank ? `${value} or worse` : value })),
];

export function ReviewFields({ draft, update, workspace }: WorkspaceProps) {
  const playbooks = useLoad(() => read(api.playbooks.$get())).data ?? [];
  const current = playbooks.find(({ name }) => name === draft.playbook);

  /** The owner's own words stay ahead of the playbook's. */
  async function choose(name: string): Promise<void> {
    const brief = draft.brief ?? "";
    const before = playbooks.find((playbook) => brief.includes(playbook.brief));
    const edited = current && !before && brief.trim();
    const replace = edited && name && await confirm({
      title: "Replace your edited brief?",
      body: "Otherwise it stays as you wrote it.",
      action: "Replace",
    });
    const own = replace ? "" : brief.replace(before?.brief ?? "", "").trim();
    const added = edited && !replace ? "" : playbooks.find((each) => each.name === name)?.brief;
    update({
      playbook: name || undefined,
      brief: [own, added].filter(Boolean).join("\n\n") || undefined,
      workspace: { ...workspace, base: undefined, skip: undefined, read: undefined },
      ...!name && { focus: undefined },
      settings: { failOn: undefined },
    });
  }

  return (
    <div class="columns">
      <Select
        label="Playbook"
        hint={current?.summary ?? "Fills the brief, and asks for checked findings."}
        options={[
          { value: "", label: "None" },
          ...playbooks.map(({ name, title }) => ({ value: name, label: title })),
        ]}
        value={draft.playbook ?? ""}
        onChange={choose}
      />
      {current?.name === "changes" && (
        <TextField
          label="Base"
          hint="Reviews the commits since this branch, tag or commit, and uncommitted work."
          placeholder="Uncommitted work"
          value={workspace.base ?? ""}
          onChange={(base) =>
            update({ workspace: { ...workspace, base: base.trim() || undefined } })}
        />
      )}
      {current && <FocusField draft={draft} update={update} />}
      {current && (
        <Select
          label="Fail on"
          hint="Makes the verdict “Findings to fix”."
          options={FAIL_ON}
          value={draft.settings?.failOn ?? current.failOn}
          onChange={(failOn) => update({ settings: { failOn } })}
        />
      )}
    </div>
  );
}

export function FocusField({ draft, update }: Pick<WorkspaceProps, "draft" | "update">) {
  return (
    <TextField
      label="Focus"
      hint="What to look at above all. It adds to the playbook."
      value={draft.focus ?? ""}
      onChange={(focus) => update({ focus: focus.trim() ? focus : undefined })}
    />
  );
}

export function PathFields({ draft, update, workspace }: WorkspaceProps) {
  return (
    <div class="columns">
      <LinesField
        label="Exclude"
        hint="Kept from members, except at full access. One a line, as in .gitignore."
        rows={1}
        value={workspace.exclude}
        onChange={(exclude) => update({ workspace: { ...workspace, exclude } })}
      />
      <LinesField
        label="Include"
        hint="Readable, though excluded or secret-looking."
        rows={1}
        value={workspace.include}
        onChange={(include) => update({ workspace: { ...workspace, include } })}
      />
      {draft.playbook === "changes" && (
        <>
          <LinesField
            label="Skip"
            hint="Changed files to summarise, to save tokens. Lock and generated files already are."
            rows={1}
            value={workspace.skip}
            onChange={(skip) => update({ workspace: { ...workspace, skip } })}
          />
          <LinesField
            label="Read"
            hint="Sent, though they would be skipped."
            rows={1}
            value={workspace.read}
            onChange={(read) => update({ workspace: { ...workspace, read } })}
          />
        </>
      )}
    </div>
  );
}
