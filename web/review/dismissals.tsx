// Dismissing a finding, and the list of its repository's dismissals.
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { SavedDismissal } from "../../src/contract/dismissals.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import { faultKey } from "../../src/rules/review/dismissals.ts";
import { keptFinding } from "../../src/rules/review/ledger.ts";
import { api, read } from "../api.ts";
import {
  ActionButton,
  Badge,
  DialogButton,
  ErrorNotice,
  FormDialog,
  TextArea,
  useLoad,
} from "../ui/index.ts";

/** Those of the open review's repository. The list loads them, and each finding reads them. */
const saved = signal<SavedDismissal[]>([]);

export function isDismissed({ ledger, workspace }: Meeting, finding: string): boolean {
  const raised = keptFinding(ledger, finding)?.raised;
  const file = [workspace?.subfolder, raised?.file].filter(Boolean).join("/");
  return !!raised && saved.value.map(faultKey).includes(faultKey({ ...raised, file }));
}

interface Props {
  meeting: Meeting;
  finding: string;
}

export function DismissButton({ meeting, finding }: Props) {
  if (meeting.simulated) return null;
  if (isDismissed(meeting, finding)) {
    return <Badge tone="neutral">dismissed for later reviews</Badge>;
  }
  return (
    <DialogButton
      small
      label={`Dismiss ${finding}`}
      dialog={(onClose) => <DismissDialog meeting={meeting} finding={finding} onClose={onClose} />}
    >
      Dismiss
    </DialogButton>
  );
}

function DismissDialog({ meeting: { id }, finding, onClose }: Props & { onClose(): void }) {
  const [reason, setReason] = useState("");

  async function dismiss(): Promise<void> {
    const json = { finding, reason };
    const made = await read(api.meetings[":id"].dismissals.$post({ param: { id }, json }));
    saved.value = [made, ...saved.value];
  }

  return (
    <FormDialog title={`Dismiss ${finding}`} submit="Dismiss" act={dismiss} onClose={onClose}>
      <p>
        Later reviews of this repository set it aside, until its code changes. This review keeps its
        verdict: review again for one without it.
      </p>
      <TextArea
        label="Reason"
        hint="Why it is false. Members will read this."
        rows={3}
        required
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}

async function undo(id: string): Promise<void> {
  await read(api.dismissals[":id"].$delete({ param: { id } }));
  saved.value = saved.value.filter((each) => each.id !== id);
}

export function DismissalList({ path }: { path: string }) {
  const { data, error, reload } = useLoad(() => read(api.dismissals.$get({ query: { path } })), [
    path,
  ]);
  useEffect(() => void (saved.value = data ?? []), [data]);
  if (error) return <ErrorNotice error={error} onRetry={reload} />;
  if (!saved.value.length) return null;
  return (
    <section class="card stack" aria-labelledby="dismissals-title">
      <h2 id="dismissals-title">Dismissed in this repository</h2>
      <ul class="plain stack">
        {saved.value.map(({ id, title, file, line, reason }) => (
          <li key={id} class="stack tight">
            <div class="row">
              <strong class="grow" dir="auto">{title}</strong>
              <ActionButton small act={() => undo(id)}>Undo</ActionButton>
            </div>
            <span class="mono small muted">{file}{line && `:${line}`}</span>
            <p dir="auto">{reason}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
