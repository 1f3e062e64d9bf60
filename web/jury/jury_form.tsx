import { useLocation } from "preact-iso";
import { useEffect, useRef } from "preact/hooks";
import type { ConnectionView, SeatChoice } from "../../src/contract/connection.ts";
import type { JuryDraft } from "../../src/contract/jury_requests.ts";
import type { JuryPreview } from "../../src/engine/jury/convene.ts";
import { describeEstimate } from "../../src/rules/core/estimate.ts";
import { api, read } from "../api.ts";
import { NoCouncil, Seats } from "../composer/seats.tsx";
import { AttachmentsField } from "../documents/attachments.tsx";
import {
  ActionButton,
  Button,
  Chip,
  Disclosure,
  ErrorNotice,
  Form,
  LinkButton,
  list,
  Notice,
  Select,
  TextArea,
  useAction,
  useDebounced,
  useLoad,
} from "../ui/index.ts";
import { juryDraft as current, requestOf, update } from "./draft.ts";
import { lessons } from "./learnt.ts";
import { JuryLimits } from "./limits.tsx";
import { JuryFields } from "./procedure_fields.tsx";

const SAMPLES = [
  "Postgres or Mongo for a new billing service?",
  "JWTs or sessions for login?",
  "Monolith or microservices?",
];

/** The server's view of the draft. The last good one stays while the draft is refused. */
function usePreview(draft: JuryDraft): { preview?: JuryPreview; error?: Error } {
  const settled = useDebounced(draft);
  const { data, error } = useLoad(
    () => read(api.juries.preview.$post({ json: requestOf(settled) })),
    [settled, lessons.value],
  );
  const last = useRef(data);
  return { preview: last.current = data ?? last.current, error };
}

export function QuestionForm(props: { connections: ConnectionView[]; topics: string[] }) {
  const { connections } = props;
  const { route } = useLocation();
  const draft = current.value;
  const { preview, error } = usePreview(draft);
  const members = draft.members ??
    preview?.jurors.map(({ connectionId, perspective }) => ({
      connection: connectionId,
      perspective,
    })) ?? [];
  const seat = (members: SeatChoice[]) =>
    update({ members, council: preview?.council ?? undefined });

  const tried = useRef<JuryDraft>(null);
  const ask = useAction(async () => {
    tried.current = draft;
    const json = { ...requestOf(draft), question: draft.question ?? "" };
    route(`/juries/${(await read(api.juries.$post({ json }))).id}`);
    current.value = {};
  });
  async function simulate(): Promise<void> {
    const { question = SAMPLES[0], options, topic, debate } = requestOf(draft);
    const json = { question, options, topic, debate, demo: "paced" } as const;
    route(`/juries/${(await read(api.juries.$post({ json }))).id}`);
  }

  return (
    <Form class="composer" onSubmit={ask.run}>
      <div class="brief stack tight">
        <TextArea
          label="Question"
          hideLabel
          rows={2}
          placeholder="Ask for a judgment call."
          value={draft.question ?? ""}
          onChange={(question) => update({ question })}
          autofocus
        />
        <div class="row" role="group" aria-label="Sample questions">
          {SAMPLES.map((question) => (
            <Chip
              key={question}
              pressed={draft.question === question}
              onClick={() => update({ question })}
            >
              {question}
            </Chip>
          ))}
        </div>
        <AttachmentsField draft={draft} update={update} />
      </div>
      <section class="stack tight" aria-labelledby="jurors">
        <div class="row spread">
          <h2 id="jurors">Jurors</h2>
          <CouncilSelect proceeding={draft.council ?? (draft.members ? null : preview?.council)} />
        </div>
        {connections.length === 0
          ? (
            <Notice actions={<LinkButton href="/connections" icon="plug">Add a model</LinkButton>}>
              A real jury needs models. The simulated one needs none.
            </Notice>
          )
          : members.length === 0 && error
          ? <NoCouncil connections={connections} error={error} onSeat={seat} />
          : <Seats members={members} connections={connections} onChange={seat} />}
      </section>
      <div class="folds">
        <JuryFields {...props} draft={draft} preview={preview} />
        <Disclosure summary="Limits">
          <JuryLimits
            holding={preview?.settings}
            value={draft.limits}
            onChange={(limits) => update({ limits })}
          />
        </Disclosure>
      </div>
      <ErrorNotice
        error={members.length && error || (tried.current === draft ? ask.error : undefined)}
      />
      <div class="convene">
        <div class="grow">{preview && !error && <Forecast draft={draft} preview={preview} />}</div>
        <ActionButton
          variant="quiet"
          icon="play"
          title="Scripted jurors, with no key and no cost"
          act={simulate}
        >
          Simulate
        </ActionButton>
        <Button type="submit" variant="primary" busy={ask.busy}>Ask the jury</Button>
      </div>
    </Form>
  );
}

function CouncilSelect({ proceeding }: { proceeding?: string | null }) {
  const { data: councils } = useLoad(() => read(api.councils.$get()));
  const choose = (name: string) =>
    update({
      council: name || undefined,
      members: undefined,
      judge: undefined,
      debate: undefined,
      via: undefined,
    });
  // A remembered draft may name a council that has since been renamed or removed.
  useEffect(() => {
    if (councils?.every(({ name }) => name !== current.value.council)) {
      update({ council: undefined });
    }
  }, [councils]);
  if (!councils?.length) return null;
  return (
    <Select
      label="Saved council"
      hideLabel
      options={[
        { value: "", label: "No saved council" },
        ...councils.map(({ name }) => ({ value: name, label: name })),
      ]}
      value={proceeding ?? ""}
      onChange={choose}
    />
  );
}

function Forecast({ draft, preview }: { draft: JuryDraft; preview: JuryPreview }) {
  const { jurors, debate, topic, weights, estimate } = preview;
  const agreed = estimate.typicalCalls;
  const split = agreed + (requestOf(draft).options?.length ? 0 : 1) + (debate ? jurors.length : 0);
  const weighed = jurors.flatMap(({ name }, at) =>
    weights[at].weight === 1 ? [] : [`${name} weighs ${weights[at].weight}`]
  );
  return (
    <>
      <p>
        {describeEstimate(estimate)}.
        {weighed.length > 0 && ` On ${topic}, ${list(weighed)}.`}
      </p>
      <p class="muted small">
        {split > agreed && `A split takes about ${split} calls. `}
        The question and its documents go to {list(estimate.recipients)}.
      </p>
    </>
  );
}
