import { useState } from "preact/hooks";
import { writes } from "../../src/rules/core/levels.ts";
import { byKey, keysIn } from "../../src/rules/core/setting_keys.ts";
import { api, read } from "../api.ts";
import { LevelFields } from "../candidate/level_fields.tsx";
import type { DraftProps } from "../slots.ts";
import { Button, Disclosure, toast, useLoad } from "../ui/index.ts";
import { FolderField } from "./folder_field.tsx";
import { InspectDialog } from "./inspect_dialog.tsx";
import { folderName } from "./parts.tsx";
import { PathFields, ReviewFields } from "./review_fields.tsx";

/** Clears the folder, and every field that needs one. */
const NO_WORKSPACE: DraftProps["draft"] = {
  workspace: undefined,
  playbook: undefined,
  acknowledge: undefined,
  acknowledgeFullAccess: undefined,
  settings: byKey(keysIn("workspace"), () => undefined),
};

const restrictionsOf = ({ workspace, settings }: DraftProps["draft"]): DraftProps["draft"] => ({
  workspace: { path: "", exclude: workspace?.exclude },
  settings: { shell: settings?.shell, level: settings?.level === "talk" ? "talk" : undefined },
});

export function WorkspaceSection({ draft, update }: DraftProps) {
  const { workspace, playbook, settings } = draft;
  const [inspecting, setInspecting] = useState(false);
  const recent = useLoad(() => read(api.workspaces.recent.$get())).data ?? [];
  // Emptying the field is a step in typing another folder, which gets these restrictions.
  const [restrictions, setRestrictions] = useState<DraftProps["draft"]>({});

  function choose(path: string): void {
    if (!path.trim()) {
      if (workspace) setRestrictions(restrictionsOf(draft));
      return update(NO_WORKSPACE);
    }
    const before = workspace ? { workspace } : restrictions;
    update({
      ...before,
      workspace: { ...before.workspace, path },
      // An acknowledgement was given for one folder, and does not pass to the next.
      acknowledge: undefined,
      acknowledgeFullAccess: undefined,
    });
  }

  /** Someone else's code keeps every restriction, and gets no permission meant for another folder. */
  function chooseClone(path: string): void {
    choose(path);
    if (!workspace || path === workspace.path) return;
    const lowered = writes(settings?.level ?? "read-only");
    if (!lowered && !workspace.include?.length) return;
    update({
      workspace: { ...workspace, path, include: undefined },
      settings: lowered ? { level: undefined, network: undefined, checks: undefined } : {},
    });
    toast("A new clone starts with no writing, checks or Include.");
  }

  const detail = workspace
    ? [folderName(workspace.path), settings?.level ?? "read-only", playbook].filter(Boolean).join(
      " · ",
    )
    : "None";
  return (
    <Disclosure summary="Workspace" detail={detail}>
      <FolderField
        path={workspace?.path ?? ""}
        recent={recent}
        onChoose={choose}
        onClone={chooseClone}
      >
        <Button icon="shield" disabled={!workspace} onClick={() => setInspecting(true)}>
          Inspect
        </Button>
      </FolderField>
      {workspace
        ? (
          <>
            <ReviewFields draft={draft} update={update} workspace={workspace} />
            <LevelFields draft={draft} update={update} review={!!draft.playbook} />
            <PathFields draft={draft} update={update} workspace={workspace} />
          </>
        )
        : <p class="hint">Give members a folder to review, or to make a change in.</p>}
      {inspecting && workspace && (
        <InspectDialog
          draft={draft}
          update={update}
          workspace={workspace}
          onClose={() => setInspecting(false)}
        />
      )}
    </Disclosure>
  );
}
