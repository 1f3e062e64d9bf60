// What members need from the owner, and a box to answer in.
import { quoted } from "../../../src/lib/text.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import type { OwnerQuestion } from "../../../src/rules/meeting/verdict_types.ts";
import { postResume } from "../../proceeding/controls.tsx";
import { Speaker } from "../../proceeding/looks.tsx";
import { Button, ErrorNotice, Form, TextArea, useAction } from "../../ui/index.ts";
import { EntryLink } from "../spotlight.tsx";
import { AdjustButton, ReconveneButton } from "../steering/reopen.tsx";
import { unsentTo } from "../steering/unsent.ts";

interface Props {
  meeting: Meeting;
  questions: OwnerQuestion[];
  /** Those of an earlier session are only shown. */
  answerable: boolean;
}

export function Questions({ meeting, questions, answerable }: Props) {
  if (!questions.length) return null;
  return (
    <section class="stack" aria-label="Questions for you">
      <h3 class="eyebrow">Questions for you</h3>
      {questions.map(({ seat, entry, text }) => (
        <div key={entry} class="quotation stack tight">
          <div class="row spread">
            <Speaker proceeding={meeting} by={seat} />
            <EntryLink entry={entry}>Asked in {entry}</EntryLink>
          </div>
          <p dir="auto">{quoted(text)}</p>
        </div>
      ))}
      {answerable && <AnswerBox meeting={meeting} />}
    </section>
  );
}

function AnswerBox({ meeting }: { meeting: Meeting }) {
  const unsent = unsentTo(meeting.id);
  const note = unsent.current.value.text ?? "";
  const answer = useAction(async () => {
    await postResume(meeting.id, { note });
    unsent.clear();
  });
  // Applied work cannot be resumed, and full access must be accepted anew in the dialog.
  if (meeting.work?.fate === "applied") return <ReconveneButton meeting={meeting} />;
  if (meeting.settings.level === "full-access") {
    return <AdjustButton meeting={meeting}>Answer in a note</AdjustButton>;
  }
  return (
    <Form class="stack tight" onSubmit={answer.run}>
      <TextArea
        label="Your answer"
        hint="The council drafts and votes again with it."
        rows={2}
        value={note}
        onChange={(text) => unsent.update({ text })}
      />
      <ErrorNotice error={answer.error} />
      <div class="row">
        <Button type="submit" busy={answer.busy} disabled={!note.trim()}>Answer and resume</Button>
      </div>
    </Form>
  );
}
