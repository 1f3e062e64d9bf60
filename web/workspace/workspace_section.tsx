import { useState } from "preact/hooks";
import { LevelFields } from "../candidate/level_fields.tsx";
import { api, read } from "../api.ts";
import type { DraftProps } from "../slots.ts";
import { Button, Chip, Disclosure, TextField, useLoad } from "../ui/index.ts";
import { BrowseDialog, CloneDialog } from "./choosers.tsx";
import { InspectDialog } from "./inspect_dialog.tsx";
import { folderName } from "./parts.tsx";
import { PathFields, ReviewFields } from "./review_fields.tsx";

/** With the folder goes all that needs one. */
const NO_WORKSPACE: DraftProps["draft"] = {
  workspace: undefined,
  playbook: undefined,
  acknowledge: undefined,
  acknowledgeFullAccess: undefined,
  settings: {
    level: undefined,
    network: undefined,
    shell: undefined,
    checks: undefined,
    failOn: undefined,
  },
};

export function WorkspaceSection({ draft, update }: DraftProps) {
  const { workspace, playbook, settings } = draft;
  const [dialog, setDialog] = useState<"browse" | "clone" | "inspect" | null>(null);
  const recent = useLoad(() => read(api.workspaces.recent.$get())).data ?? [];
  const onClose = () => setDialog(null);
  const choose = (path: string) =>
    // An acknowledgement was given for one folder, and does not pass to the next.
    update(
      path.trim()
        ? {
          workspace: { ...workspace, path },
          acknowledge: undefined,
          acknowledgeFullAccess: undefined,
        }
        : NO_WORKSPACE,
    );
  const detail = workspace
    ? [folderName(workspace.path), settings?.level ?? "read-only", playbook].filter(Boolean).join(
      " · ",
    )
    : "None";
  return (
    <Disclosure summary="Workspace" detail={detail}>
      <div class="row folder-field">
        <TextField
          label="Folder"
          placeholder="~/code/project"
          value={workspace?.path ?? ""}
          onChange={choose}
        />
        <Button icon="folder" onClick={() => setDialog("browse")}>Browse</Button>
        <Button icon="branch" onClick={() => setDialog("clone")}>Clone</Button>
        <Button icon="shield" disabled={!workspace} onClick={() => setDialog("inspect")}>
          Inspect
        </Button>
      </div>
      {recent.length > 0 && (
        <div class="row" role="group" aria-label="Recent folders">
          <span class="hint">Recent</span>
          {recent.map((path) => (
            <Chip
              key={path}
              pressed={path === workspace?.path}
              onClick={() => choose(path === workspace?.path ? "" : path)}
            >
              <span title={path}>{folderName(path)}</span>
            </Chip>
          ))}
        </div>
      )}
      {workspace
        ? (
          <>
            <ReviewFields {...{ draft, update }} />
            <LevelFields {...{ draft, update }} />
            <PathFields {...{ draft, update }} />
          </>
        )
        : <p class="hint">Give members a folder to review, or to make a change in.</p>}
      {dialog === "browse" && (
        <BrowseDialog start={workspace?.path} onChoose={choose} onClose={onClose} />
      )}
      {dialog === "clone" && (
        <CloneDialog
          onClose={onClose}
          onChoose={(path) => update({ ...NO_WORKSPACE, playbook, workspace: { path } })}
        />
      )}
      {dialog === "inspect" && <InspectDialog {...{ draft, update, onClose }} />}
    </Disclosure>
  );
}
