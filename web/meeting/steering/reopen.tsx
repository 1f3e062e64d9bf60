// The ways to set a stopped or closed meeting going again.
import { useState } from "preact/hooks";
import type { MeetingRequest, SeatingRequest } from "../../../src/contract/meeting_requests.ts";
import { writes } from "../../../src/rules/core/levels.ts";
import { seated } from "../../../src/rules/core/proceeding.ts";
import { changesBetween, resolveSettings } from "../../../src/rules/core/resolve_settings.ts";
import type { Adjustment } from "../../../src/rules/core/settings.ts";
import { type Meeting, standingFailures } from "../../../src/rules/meeting/state.ts";
import { callLimitOf } from "../../../src/rules/procedures.ts";
import { checksRun } from "../../../src/rules/review/review_checks.ts";
import { api } from "../../api.ts";
import { LevelFields } from "../../candidate/level_fields.tsx";
import { patched, storedDraft } from "../../composer/draft.ts";
import { LimitFields, ProcedureFields, ResearchField } from "../../composer/settings_fields.tsx";
import { AttachmentsField } from "../../documents/attachments.tsx";
import { postResume, ResumeButton } from "../../proceeding/controls.tsx";
import { usageInBrief } from "../../proceeding/usage.tsx";
import type { DraftProps } from "../../slots.ts";
import {
  type ButtonLook,
  DialogButton,
  Disclosure,
  FormDialog,
  Message,
  Notice,
  TextArea,
} from "../../ui/index.ts";
import { acknowledging } from "../draft.ts";
import { MemberFields } from "./member_fields.tsx";
import { unsentTo } from "./unsent.ts";

interface ReopenProps extends ButtonLook {
  meeting: Meeting;
  /** Changes that the dialog opens with. */
  preset?: Adjustment;
}

export function ResumeMeetingButton({ meeting, children }: ReopenProps) {
  // Full access must be accepted anew, and its checkbox is in the dialog.
  return meeting.settings.level === "full-access"
    ? <AdjustButton meeting={meeting} variant="primary" icon="play">{children}</AdjustButton>
    : <ResumeButton proceeding={meeting}>{children}</ResumeButton>;
}

export function AdjustButton({ meeting, preset, ...look }: ReopenProps) {
  return (
    <DialogButton
      {...look}
      dialog={(onClose) => <Adjust meeting={meeting} preset={preset} onClose={onClose} />}
    />
  );
}

export function ReconveneButton({ meeting }: ReopenProps) {
  return (
    <DialogButton
      small
      icon="refresh"
      dialog={(onClose) => <Reconvene meeting={meeting} onClose={onClose} />}
    >
      Reconvene
    </DialogButton>
  );
}

/** The meeting's settings as a draft, and what the owner has changed in them. */
function useChanges(meeting: Meeting, preset?: Adjustment) {
  const { settings, workspace } = meeting;
  const [seating, setSeating] = useState<SeatingRequest>({});
  const [draft, setDraft] = useState<MeetingRequest>({
    settings: { ...settings, ...preset },
    workspace: workspace ? { path: workspace.path } : undefined,
  });
  const update: DraftProps["update"] = (patch) => setDraft((draft) => patched(draft, patch));
  const chosen = resolveSettings({ folder: !!workspace, request: draft.settings });
  const changes = changesBetween(settings, chosen);
  const { acknowledgeFullAccess } = draft;
  return {
    form: { draft, update, settings: chosen, resuming: true },
    members: { meeting, value: seating, onChange: setSeating },
    request: { changes, acknowledgeFullAccess, ...seating },
  };
}

type DialogProps = ReopenProps & { onClose(): void };

function Adjust({ meeting, preset, onClose }: DialogProps) {
  const { id, status, haltReason } = meeting;
  const { form, members, request } = useChanges(meeting, preset);
  const unsent = storedDraft<{ note?: string }>(`note.${id}`);
  const { note = "" } = unsent.current.value;
  const json = { ...request, note: note.trim() || undefined };
  const act = () =>
    acknowledging(async (accepted) => {
      await postResume(id, { ...json, ...accepted });
      unsent.clear();
    });
  const ranOut = standingFailures(meeting).some(({ cause }) =>
    cause === "timeout" || cause === "cut-off"
  );
  const outOfTime = ranOut || checksRun(meeting).some(({ exitCode }) => exitCode === null);
  const allowance = callLimitOf({ ...meeting, settings: { ...form.settings, callLimit: null } });
  return (
    <FormDialog title="Adjust and resume" submit="Resume" act={act} onClose={onClose} wide>
      {status === "limited" && haltReason && (
        <Notice tone="warn">
          <Message text={haltReason} remedies={meeting.remedies} />
        </Notice>
      )}
      <TextArea
        label="Note"
        hint="Optional. The next speaker must answer it. Every change goes on the record."
        rows={2}
        value={note}
        onChange={(note) => unsent.update({ note })}
        data-kept
      />
      <MemberFields {...members} />
      <ProcedureFields {...form} />
      <ResearchField {...form} seats={seated(meeting)} />
      <Disclosure
        summary="Limits"
        detail={`Spent: ${usageInBrief(meeting)}`}
        open={status === "limited" || ranOut}
      >
        <LimitFields {...form} allowance={allowance} />
      </Disclosure>
      <WorkspaceLevel
        {...form}
        review={meeting.review}
        needed={outOfTime && (writes(meeting.settings.level) || checksRun(meeting).length > 0)}
      />
    </FormDialog>
  );
}

function Reconvene({ meeting, onClose }: DialogProps) {
  const { form, members, request } = useChanges(meeting);
  const unsent = unsentTo(meeting.id);
  const { text: instruction = "", attachments } = unsent.current.value;
  const act = () =>
    acknowledging(async (accepted) => {
      const json = { ...request, instruction, attachments, ...accepted };
      await api.meetings[":id"].reconvene.$post({ param: { id: meeting.id }, json });
      unsent.clear();
    });
  return (
    <FormDialog title="Reconvene" submit="Reconvene" act={act} onClose={onClose} wide>
      <TextArea
        label="New instruction"
        hint="The same members take it up with the whole record, in a session with its own limits, draft and vote. This verdict stays readable."
        value={instruction}
        onChange={(text) => unsent.update({ text })}
        data-kept
        required
      />
      <AttachmentsField store={unsent} />
      <MemberFields {...members} />
      <Disclosure summary="Procedure and limits">
        <ProcedureFields {...form} />
        <ResearchField {...form} seats={seated(meeting)} />
        <LimitFields {...form} />
      </Disclosure>
      <WorkspaceLevel {...form} review={meeting.review} />
    </FormDialog>
  );
}

function WorkspaceLevel(
  { draft, update, review, needed = false }: DraftProps & { review: boolean; needed?: boolean },
) {
  const level = draft.settings?.level;
  const [open] = useState(needed || level === "full-access");
  if (!draft.workspace) return null;
  return (
    <Disclosure summary="Workspace" detail={level} open={open}>
      <LevelFields draft={draft} update={update} resuming review={review} />
    </Disclosure>
  );
}
