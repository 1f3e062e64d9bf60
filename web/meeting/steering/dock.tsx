// The owner's controls at the foot of a meeting that has not closed: speak, resume, follow.
import { useState } from "preact/hooks";
import { isLive } from "../../../src/rules/core/log.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { api } from "../../api.ts";
import { useSummary } from "../../history/changes.ts";
import { AttachmentsField } from "../../documents/attachments.tsx";
import { uploadsTo } from "../../documents/uploads.ts";
import { Setbacks } from "../../proceeding/controls.tsx";
import { Button, ErrorNotice, Form, TextArea, useAction } from "../../ui/index.ts";
import { AdjustButton, ResumeMeetingButton } from "./reopen.tsx";
import { unsentTo } from "./unsent.ts";

interface DockProps {
  meeting: Meeting;
  /** Present while the reader is away from the newest words. */
  onFollow?(): void;
}

export function Dock({ meeting, onFollow }: DockProps) {
  const running = isLive(meeting.status);
  if (useSummary(meeting.id)?.archived) {
    return <p class="dock hint">It is archived. Unarchive it to speak or resume.</p>;
  }
  return (
    <div class="dock stack tight">
      {running && onFollow && <Button small onClick={onFollow}>Follow the meeting ↓</Button>}
      <Setbacks proceeding={meeting}>
        <WaysOn meeting={meeting} />
      </Setbacks>
      {!meeting.simulated && <Speak meeting={meeting} />}
    </div>
  );
}

function WaysOn({ meeting }: { meeting: Meeting }) {
  if (meeting.status === "limited") {
    return <AdjustButton meeting={meeting} variant="primary">Raise the limits</AdjustButton>;
  }
  return (
    <>
      {!meeting.simulated && <AdjustButton meeting={meeting}>Adjust and resume</AdjustButton>}
      <ResumeMeetingButton meeting={meeting}>Resume</ResumeMeetingButton>
    </>
  );
}

function Speak({ meeting: { id, candidate } }: { meeting: Meeting }) {
  const unsent = unsentTo(id);
  const { text = "", attachments = [] } = unsent.current.value;
  const [opened, setOpened] = useState(false);
  const attaching = opened || attachments.length + uploadsTo(unsent).sending.value.length > 0;
  const speak = useAction(async () => {
    await api.meetings[":id"].messages.$post({ param: { id }, json: { text, attachments } });
    setOpened(false);
    const typedSince = unsent.current.value.text?.replace(text, "");
    unsent.clear();
    if (typedSince) unsent.update({ text: typedSince });
  });
  return (
    <>
      <ErrorNotice error={speak.error} />
      {text && candidate && !candidate.stale && (
        <p class="hint">Speaking now voids the ballots, and the answer is drafted again.</p>
      )}
      <Form class="speak" onSubmit={speak.run}>
        {attaching
          ? <AttachmentsField store={unsent} />
          : <Button variant="quiet" icon="attach" label="Attach" onClick={() => setOpened(true)} />}
        <TextArea
          label="Speak to the meeting"
          hideLabel
          rows={1}
          placeholder="Speak to the meeting…"
          value={text}
          onChange={(text) => unsent.update({ text })}
        />
        <Button type="submit" icon="speak" busy={speak.busy} disabled={!text.trim()}>Speak</Button>
      </Form>
    </>
  );
}
