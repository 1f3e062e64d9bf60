import "../composer/composer.css";
import { useLocation } from "preact-iso";
import { DEFAULT_FIXES, refuseLargeQuestionFile } from "../../src/contract/eval_limits.ts";
import type { EvalRequest } from "../../src/contract/eval_requests.ts";
import { sizeOfEval } from "../../src/contract/eval_words.ts";
import { describeEstimate } from "../../src/rules/core/estimate.ts";
import { api, read } from "../api.ts";
import { storedDraft } from "../composer/draft.ts";
import { Seats } from "../composer/seats.tsx";
import { usePreview } from "../composer/use_preview.ts";
import { useSeating } from "../composer/use_seating.ts";
import { CouncilPicker } from "../councils/council_picker.tsx";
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

/** The fields that only a question file, or only a repository, takes. */
const OF_EITHER_KIND = {
  file: undefined,
  debate: undefined,
  meeting: undefined,
  commits: undefined,
};

const evalDraft = storedDraft<Draft>("eval");

async function askPreview(draft: Draft) {
  if (!draft.file && !draft.repo?.trim()) return undefined;
  return { draft, ...await read(api.evals.preview.$post({ json: draft })) };
}

export function EvalComposer() {
  const { route } = useLocation();
  const { current: { value: draft }, update, clear } = evalDraft;
  const { data: connections = [] } = useLoad(() => read(api.connections.$get({ query: {} })));
  const { preview, error } = usePreview(draft, askPreview);
  const { repo, file } = draft;
  const { councils, council, members } = useSeating(draft, {
    preview: preview && { ...preview, seats: preview.jurors },
    error,
    jury: repo === undefined,
  });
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
    clear();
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
          onChange={(on) => update({ ...OF_EITHER_KIND, repo: on ? "" : undefined })}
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
            hint={file
              ? `Using ${file.name}.`
              : "JSON lines or CSV, with question and answer, and optional options and topic."}
          >
            {(wiring) => (
              <input
                {...wiring}
                class="input"
                type="file"
                onChange={({ currentTarget }) => choose.run(currentTarget.files?.[0])}
              />
            )}
          </Field>
        )}
        <CouncilPicker
          councils={councils}
          name={council}
          onCouncil={(council) => update({ council, members: undefined, debate: undefined })}
          onName={(council) => update({ council })}
        />
        {members.length > 0 && connections.length > 0 && (
          <Seats
            members={members}
            connections={connections}
            onChange={(members) => update({ members, council })}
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
