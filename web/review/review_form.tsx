import { useMemo } from "preact/hooks";
import type { ConnectionView } from "../../src/contract/connection.ts";
import type { Playbook } from "../../src/contract/folders.ts";
import type { MeetingRequest } from "../../src/contract/meeting_requests.ts";
import { keptSettings } from "../../src/contract/setting_groups.ts";
import { resolveSettings } from "../../src/rules/core/resolve_settings.ts";
import { api, read } from "../api.ts";
import { Composer } from "../composer/composer.tsx";
import { storedDraft } from "../composer/draft.ts";
import { LimitFields, SettingField } from "../composer/settings_fields.tsx";
import { usePreview } from "../composer/use_preview.ts";
import { Forecast, limitsInBrief } from "../meeting/meeting_form.tsx";
import {
  Checkbox,
  Disclosure,
  LinesField,
  LinkButton,
  Notice,
  plural,
  Select,
  stored,
  TextField,
  useDebounced,
  useLoad,
} from "../ui/index.ts";
import { FolderField } from "../workspace/folder_field.tsx";
import { PathList } from "../workspace/parts.tsx";
import { FocusField, PathFields } from "../workspace/review_fields.tsx";
import { keyOf, scopeOptions, takesFiles, targetOfScope, typedFieldOf } from "./scope.ts";

type Folder = NonNullable<MeetingRequest["workspace"]>;

const reviewDraft = storedDraft<MeetingRequest>("review.draft");
/** What to review, as it is chosen and typed. `key` is that of a scope. */
const scopeDraft = storedDraft<{ key?: string; typed?: string; files?: string[] }>("review.scope");
/** It outlives the draft, so that the next review keeps the same files from members. */
const lastFolder = stored<Folder | null>("review.folder", null);

interface Props {
  connections: ConnectionView[];
  recent: string[];
  playbooks: Playbook[];
}

export function ReviewForm({ connections, recent, playbooks }: Props) {
  const { current: { value: draft }, update } = reviewDraft;
  const folder = draft.workspace ?? lastFolder.value ?? { path: recent[0] ?? "" };
  const path = useDebounced(folder.path.trim());
  const changes = useLoad(
    async () => path ? await read(api.workspaces.changes.$get({ query: { path } })) : undefined,
    [path],
  );
  const options = scopeOptions(changes.data ?? [], playbooks);
  const { key, typed = "", files } = scopeDraft.current.value;
  const { scope } = options.find(({ value }) => value === key) ?? options[0];
  const target = targetOfScope(scope, typed, files);
  const typedField = typedFieldOf(scope);
  const known = !!changes.data && !changes.loading && path === folder.path.trim();
  const request = useMemo((): MeetingRequest => {
    const skip = scope.playbook === "changes" ? folder.skip : undefined;
    const workspace = { ...folder, path, skip, ...target };
    return known && target
      ? { ...draft, playbook: scope.playbook, workspace }
      : { ...draft, workspace: undefined };
  }, [draft, known, keyOf(scope), typed, files]);
  const { preview, error } = usePreview(request, (json) => read(api.estimate.$post({ json })));
  const settings = resolveSettings({
    folder: true,
    playbook: playbooks.find(({ name }) => name === scope.playbook),
    current: known ? preview?.settings : undefined,
    request: draft.settings,
  });
  const form = { draft, update, settings };

  /** Exclusions pass to the next folder, and what was let in does not. */
  function chooseFolder(path: string): void {
    update({ workspace: { ...folder, path, include: undefined } });
    scopeDraft.update({ key: undefined, files: undefined });
  }

  /** A scope is that of one folder, whichever another tab reviews meanwhile. */
  function chooseScope(key: string): void {
    update({ workspace: folder });
    scopeDraft.update({ key, typed: undefined });
  }

  async function start(): Promise<string> {
    if (!known) throw new Error("Choose a folder to review.");
    if (!target) throw new Error(`Fill in “${typedField?.label ?? "Files"}”.`);
    const { id } = await read(api.meetings.$post({ json: request }));
    lastFolder.value = folder;
    scopeDraft.clear();
    return `/meetings/${id}`;
  }

  return (
    <Composer
      store={reviewDraft}
      connections={connections}
      preview={preview}
      error={changes.error ?? error}
      labels={{ members: "Council", submit: "Start the review" }}
      subject={
        <div class="stack">
          <FolderField path={folder.path} recent={recent} onChoose={chooseFolder} />
          {known && (
            <Select
              label="What to review"
              options={options.map(({ value, label }) => ({ value, label }))}
              value={keyOf(scope)}
              onChange={chooseScope}
            />
          )}
          {known && typedField && (
            <TextField
              label={typedField.label}
              hint={typedField.hint}
              required
              value={typed}
              onChange={(typed) => scopeDraft.update({ typed })}
            />
          )}
          {known && takesFiles(scope) && (
            <LinesField
              label={scope.kind === "files" ? "Files" : "Only in"}
              hint="Files or folders within the folder, one a line."
              rows={1}
              value={files}
              onChange={(files) => scopeDraft.update({ files })}
            />
          )}
          {known && target && !error && preview?.changed && (
            <div class="row small" role="group" aria-label="To be reviewed">
              <strong>
                {plural(preview.changed.length, scope.kind === "files" ? "file" : "changed file")}
              </strong>
              <PathList paths={preview.changed} />
            </div>
          )}
          <FocusField draft={draft} update={update} />
        </div>
      }
      withoutConnections={
        <Notice actions={<LinkButton href="/connections" icon="plug">Add a model</LinkButton>}>
          A review needs two members or more.
        </Notice>
      }
      forecast={known && target && preview && <Forecast estimate={preview.estimate} tools />}
      onCouncil={(council) => update({ council, members: undefined, settings: keptSettings({}) })}
      start={start}
    >
      <Disclosure
        summary="Options"
        detail={[
          settings.failOn === "none" ? "nothing blocks" : `${settings.failOn} or worse blocks`,
          draft.fresh && "starts anew",
          folder.exclude?.length && `excludes ${folder.exclude.join(", ")}`,
          folder.include?.length && `includes ${folder.include.join(", ")}`,
          request.workspace?.skip?.length && `skips ${request.workspace.skip.join(", ")}`,
        ].filter(Boolean).join(", ")}
      >
        <SettingField name="failOn" {...form} />
        <PathFields draft={request} update={update} workspace={folder} />
        <SettingField name="checks" placeholder="npm test" {...form} />
        <SettingField name="shell" {...form} />
        <Checkbox
          label="Start anew"
          hint="Search everything, and take nothing over from an earlier review of this branch."
          checked={!!draft.fresh}
          onChange={(fresh) => update({ fresh })}
        />
      </Disclosure>
      <Disclosure summary="Limits" detail={limitsInBrief(settings)}>
        <LimitFields {...form} allowance={preview?.estimate.allowance} />
      </Disclosure>
    </Composer>
  );
}
