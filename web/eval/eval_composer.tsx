import "../composer/composer.css";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { DEFAULT_FIXES, refuseLargeQuestionFile } from "../../src/contract/eval_limits.ts";
import type { EvalRequest } from "../../src/contract/eval_requests.ts";
import { sizeOfEval } from "../../src/contract/eval_words.ts";
import { describeEstimate } from "../../src/rules/core/estimate.ts";
import { api, read } from "../api.ts";
import { Seats } from "../composer/seats.tsx";
import { usePreview } from "../composer/use_preview.ts";
import { JuryLimits } from "../jury/limits.tsx";
import {
  Button,
  Checkbox,
  Disclosure,
  ErrorNotice,
  Field,
  Form,
  list,
  Notice,
  NumberField,
  Page,
  useAction,
  useLoad,
} from "../ui/index.ts";
import { FolderField } from "../workspace/folder_field.tsx";

type Draft = EvalRequest;

async function askPreview(draft: Draft) {
  if (!draft.file && !draft.repo?.trim()) return undefined;
  return { draft, ...await read(api.evals.preview.$post({ json: draft })) };
}

export function EvalComposer() {
  const { route } = useLocation();
  const [draft, setDraft] = useState<Draft>({});
  const update = (patch: Draft) => setDraft((draft) => ({ ...draft, ...patch }));
  const { data: connections = [] } = useLoad(() => read(api.connections.$get({ query: {} })));
  const { preview, error } = usePreview(draft, askPreview);
  const { repo, limits } = draft;
  const members = draft.members ??
    preview?.jurors.map(({ connectionId, perspective }) => ({
      connection: connectionId,
      perspective,
    }));
  const choose = useAction(async (chosen?: File) => {
    update({ file: undefined });
    if (!chosen) return;
    refuseLargeQuestionFile(chosen.size);
    update({ file: { name: chosen.name, base64: (await chosen.bytes()).toBase64() } });
  });
  // Nothing starts until the cost of this very draft is on the page.
  const priced = !error && preview?.draft === draft ? preview : undefined;
  const start = useAction(async () => {
    if (!priced) return;
    route(`/evals/${(await read(api.evals.$post({ json: draft }))).id}`);
  });
  return (
    <Page
      title="Is the council worth it?"
      lead="Give it questions with known answers, or a repository's past bugs, and compare its members alone and together."
    >
      <Form class="composer stack" onSubmit={start.run}>
        <Checkbox
          label="Review a repository's past bugs instead of asking questions"
          checked={repo !== undefined}
          onChange={(on) => setDraft({ members: draft.members, limits, repo: on ? "" : undefined })}
        />
        {repo !== undefined && (
          <>
            <FolderField path={repo} recent={[]} onChoose={(repo) => update({ repo })} />
            <NumberField
              label="Bug fixes to take"
              placeholder={`${DEFAULT_FIXES}`}
              value={draft.commits}
              onChange={(commits) => update({ commits })}
            />
          </>
        )}
        {repo === undefined && (
          <Field
            label="Question file"
            hint="JSON lines or CSV, with question and answer, and optional options and topic."
          >
            {(wiring) => (
              <input
                {...wiring}
                type="file"
                onChange={({ currentTarget }) => choose.run(currentTarget.files?.[0])}
              />
            )}
          </Field>
        )}
        {members && connections.length > 0 && (
          <Seats
            members={members}
            connections={connections}
            onChange={(members) => update({ members })}
          />
        )}
        {repo === undefined && (
          <>
            <Checkbox
              label="Hold a second round when the jury is split"
              checked={draft.debate ?? preview?.debate ?? true}
              onChange={(debate) => update({ debate })}
            />
            <Checkbox
              label="Put each question to a meeting too"
              checked={!!draft.meeting}
              onChange={(meeting) => update({ meeting })}
            />
          </>
        )}
        <div class="folds">
          <Disclosure summary="Limits">
            <JuryLimits
              holding={preview?.settings}
              value={draft.limits}
              onChange={(limits) => update({ limits })}
            />
          </Disclosure>
        </div>
        <ErrorNotice error={choose.error ?? error ?? start.error} />
        {priced?.estimate.warnings.map((text) => <Notice key={text} tone="warn">{text}</Notice>)}
        <div class="convene">
          <p class="grow">
            {priced &&
              `${sizeOfEval(priced)}, sent to ${list(priced.estimate.recipients)}. ${
                describeEstimate(priced.estimate)
              }.`}
          </p>
          <Button type="submit" variant="primary" busy={start.busy} disabled={!priced}>
            Start the eval
          </Button>
        </div>
      </Form>
    </Page>
  );
}
