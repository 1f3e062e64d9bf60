import { useLocation } from "preact-iso";
import { isLive } from "../../src/rules/core/log.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import { api, read } from "../api.ts";
import { storedDraft } from "../composer/draft.ts";
import { DialogButton, FormDialog, LinesField, list, TextArea } from "../ui/index.ts";

interface Props {
  meeting: Meeting;
  /** Their ids. */
  findings: string[];
}

export function FixButton({ meeting, findings, all }: Props & { all?: boolean }) {
  if (meeting.simulated || isLive(meeting.status) || !findings.length) return null;
  return (
    <DialogButton
      icon="edit"
      variant={all ? "primary" : "secondary"}
      small={!all}
      label={all ? undefined : `Fix ${findings[0]}`}
      dialog={(onClose) => <FixDialog meeting={meeting} findings={findings} onClose={onClose} />}
    >
      {all && findings.length > 1 ? "Fix all" : "Fix"}
    </DialogButton>
  );
}

function FixDialog({ meeting, findings, onClose }: Props & { onClose(): void }) {
  const { route } = useLocation();
  const unsent = storedDraft<{ note?: string; checks?: string[] }>(`fix.${meeting.id}.${findings}`);
  const { note = "", checks = meeting.settings.checks } = unsent.current.value;

  async function start(): Promise<void> {
    const json = { findings, note: note.trim() || undefined, settings: { checks } };
    const { id } = await read(api.meetings[":id"].fix.$post({ param: { id: meeting.id }, json }));
    unsent.clear();
    route(`/meetings/${id}`);
  }

  return (
    <FormDialog
      title={`Fix ${list(findings)}`}
      submit="Start the fix"
      act={start}
      onClose={onClose}
    >
      <p>
        The same members hold a new meeting. One makes the change, sandboxed, in a checkout of its
        own, and the rest vote on it. Your files stay as they are until you apply it.
      </p>
      <TextArea
        label="Note"
        hint="Optional."
        rows={2}
        value={note}
        onChange={(note) => unsent.update({ note })}
        data-kept
      />
      <LinesField
        label="Checks"
        hint="One command a line. A proof that reproduced its finding must pass too."
        placeholder="npm test"
        rows={1}
        value={checks}
        onChange={(checks) => unsent.update({ checks })}
        data-kept
      />
    </FormDialog>
  );
}
