import { useLocation } from "preact-iso";
import type { ConnectionView } from "../../src/contract/connection.ts";
import type { JuryDraft } from "../../src/contract/jury_requests.ts";
import type { JuryPreview } from "../../src/contract/previews.ts";
import { describeEstimate } from "../../src/rules/core/estimate.ts";
import { api, read } from "../api.ts";
import { AskedBefore } from "../composer/asked_before.tsx";
import { Composer } from "../composer/composer.tsx";
import { usePreview } from "../composer/use_preview.ts";
import { ActionButton, Chip, Disclosure, LinkButton, list, Notice, TextArea } from "../ui/index.ts";
import { juryDraft, requestOf } from "./draft.ts";
import { lessons } from "./learnt.ts";
import { JuryLimits } from "./limits.tsx";
import { JuryFields } from "./procedure_fields.tsx";

const SAMPLES = [
  "Postgres or Mongo for a new billing service?",
  "JWTs or sessions for login?",
  "Monolith or microservices?",
];

const askPreview = (draft: JuryDraft) => read(api.juries.preview.$post({ json: requestOf(draft) }));

async function ask({ question = "", ...rest }: JuryDraft): Promise<string> {
  return `/juries/${(await read(api.juries.$post({ json: { question, ...rest } }))).id}`;
}

export function JuryForm(props: { connections: ConnectionView[]; topics: string[] }) {
  const { route } = useLocation();
  const { current: { value: draft }, update } = juryDraft;
  const { preview, error } = usePreview(draft, askPreview, [lessons.value]);

  async function simulate(): Promise<void> {
    const { question = SAMPLES[0], options, topic, debate } = requestOf(draft);
    route(await ask({ question, options, topic, debate, demo: "paced" }));
  }

  return (
    <Composer
      store={juryDraft}
      connections={props.connections}
      preview={preview && { ...preview, seats: preview.jurors }}
      error={error}
      jury
      labels={{ members: "Jurors", submit: "Ask the jury" }}
      subject={
        <>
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
          {!draft.attachments?.length && (
            <AskedBefore question={draft.question ?? ""} options={requestOf(draft).options} />
          )}
        </>
      }
      withoutConnections={
        <Notice actions={<LinkButton href="/connections" icon="plug">Add a model</LinkButton>}>
          A real jury needs models. The simulated one needs none.
        </Notice>
      }
      forecast={preview && <Forecast draft={draft} preview={preview} />}
      actions={
        <ActionButton
          variant="quiet"
          icon="play"
          title="Scripted jurors, with no key and no cost"
          act={simulate}
        >
          Simulate
        </ActionButton>
      }
      onCouncil={(council) =>
        update({
          council,
          members: undefined,
          judge: undefined,
          debate: undefined,
          via: undefined,
        })}
      start={() => ask(requestOf(draft))}
    >
      <JuryFields {...props} draft={draft} preview={preview} />
      <Disclosure summary="Limits">
        <JuryLimits
          holding={preview?.settings}
          value={draft.limits}
          onChange={(limits) => update({ limits })}
        />
      </Disclosure>
    </Composer>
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
