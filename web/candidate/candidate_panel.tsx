import "./candidate.css";
import { useState } from "preact/hooks";
import { isLive } from "../../src/rules/core/log.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import type { CheckResult } from "../../src/rules/core/workspace.ts";
import { leftOutWarning } from "../../src/rules/meeting/left_out.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import {
  discardWarning,
  unapprovedWarning,
  type WorkStanding,
  workStanding,
} from "../../src/rules/meeting/work.ts";
import { api, download, read } from "../api.ts";
import { DiffView } from "../diff/diff_view.tsx";
import { CheckBadge } from "../meeting/record/bodies.tsx";
import {
  Badge,
  Button,
  confirm,
  ErrorNotice,
  Icon,
  Loaded,
  Notice,
  plural,
  Section,
  TextField,
  useAction,
  useLoad,
} from "../ui/index.ts";

const routes = api.meetings[":id"];
const short = (hash: string) => <code>{hash.slice(0, 12)}</code>;

/** The latest candidate commit: its checks, its diff, and what the owner can do with it. */
export function CandidatePanel({ meeting }: { meeting: Meeting }) {
  const standing = workStanding(meeting);
  const { id, work } = meeting;
  if (!standing || !work) return null;
  const { commit, fate, merge } = work;
  return (
    <Section
      title="The change"
      lead={
        <>
          Candidate {standing.version}: commit {short(commit.id)} on <code>{commit.branch}</code>,
          {" "}
          {plural(commit.diff.files.length, "file")}.
        </>
      }
    >
      {fate === "applied" && merge && (
        <Notice tone="good">
          {commit.uncommitted
            ? "Applied to your files. Nothing was staged or committed."
            : `Applied, in commit ${short(merge)}.`}
        </Notice>
      )}
      {fate === "discarded" && <Notice>Discarded. Its branch is gone.</Notice>}
      <Actions key={`actions-${commit.id}`} meeting={meeting} work={work} standing={standing} />
      {standing.checks.length > 0 && <CheckList checks={standing.checks} />}
      <Diff key={commit.id} id={id} paths={commit.diff.files} />
    </Section>
  );
}

function Actions(
  { meeting, work, standing }: {
    meeting: Meeting;
    work: NonNullable<Meeting["work"]>;
    standing: WorkStanding;
  },
) {
  const { commit, fate } = work;
  const { level, checks } = meeting.settings;
  const param = { id: meeting.id };
  const running = isLive(meeting.status);
  const action = useAction((act: () => Promise<unknown>) => act());
  const [movedTo, setMovedTo] = useState<string>();
  const [appliedWarning, setAppliedWarning] = useState<string | null>(null);
  const path = movedTo?.trim() || undefined;
  const isLost = action.error instanceof Refusal && action.error.details?.moved === true;
  const leftOut = appliedWarning ?? leftOutWarning(commit);

  async function apply(): Promise<void> {
    const { repository, branch } = await read(routes.target.$get({ param, query: { path } }));
    const question = {
      title: standing.approved ? "Apply this change?" : "Apply without approval?",
      body: (
        <>
          {!standing.approved && <Notice tone="warn">{unapprovedWarning(standing)}</Notice>}
          <p>
            This merges {short(commit.id)} into {commit.uncommitted && "your uncommitted work on "}
            <code>{branch}</code>, in {repository}.
          </p>
        </>
      ),
      action: standing.approved ? "Apply" : "Apply anyway",
      danger: !standing.approved,
    };
    const json = { commit: commit.id, confirmed: !standing.approved, branch, path };
    if (!await confirm(question)) return;
    setAppliedWarning((await read(routes.apply.$post({ param, json }))).warning);
  }

  async function discard(): Promise<void> {
    const body = discardWarning(meeting);
    if (!await confirm({ title: "Discard this change?", body, action: "Discard", danger: true })) {
      return;
    }
    await read(routes.discard.$post({ param, json: { confirmed: true, path } }));
  }

  async function recheck(): Promise<void> {
    const acknowledgeFullAccess = level === "full-access";
    const question = { title: "Go on at full access?", body: "The checks have no boundary." };
    if (acknowledgeFullAccess && !await confirm({ ...question, action: "Run", danger: true })) {
      return;
    }
    await read(routes.resume.$post({ param, json: { recheck: true, acknowledgeFullAccess } }));
  }

  const button = (act: () => Promise<unknown>) => ({
    disabled: running,
    "aria-disabled": action.busy || undefined,
    onClick: () => action.run(act),
  });
  const blocked = standing.unfinished.length > 0;
  const open = fate === "open";
  return (
    <>
      {leftOut && fate !== "discarded" && <Notice tone="warn">{leftOut}</Notice>}
      <div class="row">
        {open && (
          <Button
            variant={standing.approved ? "primary" : "secondary"}
            icon="branch"
            {...button(apply)}
            {...blocked && { disabled: true }}
          >
            Apply
          </Button>
        )}
        {open && standing.current && checks.length > 0 && (
          <Button icon="refresh" {...button(recheck)}>Run checks again</Button>
        )}
        <Button
          icon="download"
          onClick={() => action.run(() => download(routes.patch.$get({ param })))}
        >
          Download patch
        </Button>
        {open && <Button variant="quiet" icon="trash" {...button(discard)}>Discard</Button>}
        {level === "full-access" && <Badge tone="bad" icon="alert">Full access</Badge>}
      </div>
      {open && blocked && !running && (
        <Notice tone="warn">The checks have not finished, so this cannot be applied yet.</Notice>
      )}
      <ErrorNotice error={action.error} />
      {open && (isLost || movedTo !== undefined) && (
        <TextField
          label="The repository's new folder"
          value={movedTo ?? ""}
          onChange={setMovedTo}
        />
      )}
    </>
  );
}

export function CheckList({ checks }: { checks: CheckResult[] }) {
  return (
    <div class="candidate-list" role="group" aria-label="Checks">
      {checks.map((check, index) => (
        <details key={index} open={check.exitCode !== 0 && !!check.output}>
          <summary>
            <Icon name="chevron" />
            <span class="mono grow">{check.command}</span>
            <span class="candidate-count" data-tone="neutral">
              {(check.durationMs / 1000).toFixed(1)} s
            </span>
            <CheckBadge check={check} />
          </summary>
          <div class="candidate-output" tabIndex={0}>
            <span>{check.output || "No output."}</span>
          </div>
        </details>
      ))}
    </div>
  );
}

function Diff({ id, paths }: { id: string; paths: string[] }) {
  const diff = useLoad(async (signal) =>
    await (await routes.diff.$get({ param: { id } }, { init: { signal } })).text()
  );
  return <Loaded of={diff}>{(text) => <DiffView text={text} paths={paths} />}</Loaded>;
}
