import { useLocation } from "preact-iso";
import { useRef } from "preact/hooks";
import type { ConnectionView, SeatChoice } from "../../src/contract/connection.ts";
import type { MeetingRequest } from "../../src/contract/meeting_requests.ts";
import type { Preview } from "../../src/engine/convene.ts";
import { describeEstimate } from "../../src/rules/core/estimate.ts";
import { seatId } from "../../src/rules/core/letters.ts";
import { resolveSettings } from "../../src/rules/core/resolve_settings.ts";
import type { Seat } from "../../src/rules/core/seat.ts";
import type { Settings } from "../../src/rules/core/settings.ts";
import { api, read } from "../api.ts";
import { acknowledging, draft as current, updateDraft as update } from "../composer/draft.ts";
import { NoCouncil, Seats } from "../composer/seats.tsx";
import {
  LimitFields,
  ProcedureFields,
  ResearchField,
  type SettingsProps,
} from "../composer/settings_fields.tsx";
import { CouncilPicker } from "../councils/council_picker.tsx";
import { AttachmentsField } from "../documents/attachments.tsx";
import {
  Button,
  Checkbox,
  Disclosure,
  dollars,
  ErrorNotice,
  Form,
  list,
  plural,
  Select,
  TextArea,
  useAction,
  useDebounced,
  useLoad,
} from "../ui/index.ts";
import { WorkspaceSection } from "../workspace/workspace_section.tsx";

const requestOf = (draft: MeetingRequest): MeetingRequest => ({
  ...draft,
  brief: draft.brief?.trim() || undefined,
});

/** The server's view of the draft. The last good one stays while the draft is refused. */
function usePreview(draft: MeetingRequest): { preview?: Preview; error?: Error } {
  const settled = useDebounced(draft);
  const { data, error } = useLoad(() => read(api.estimate.$post({ json: requestOf(settled) })), [
    settled,
  ]);
  const last = useRef(data);
  return { preview: last.current = data ?? last.current, error };
}

export function Composer({ connections }: { connections: ConnectionView[] }) {
  const { route } = useLocation();
  const draft = current.value;
  const { preview, error } = usePreview(draft);
  const seats = preview?.seats ?? [];
  const folder = !!draft.workspace;
  const settings = resolveSettings({ folder, current: preview?.settings, request: draft.settings });
  const form = { draft, update, settings };
  const members = draft.members ??
    seats.map(({ connectionId, perspective }) => ({ connection: connectionId, perspective }));

  function seat(members: SeatChoice[], removed = Infinity): void {
    // The drafter keeps its role when the letters shift, and seat A takes over if it leaves.
    const before = seats.findIndex(({ id }) => id === settings.drafter);
    const drafter = seatId(Math.max(0, before === removed ? 0 : before - Number(removed < before)));
    const neutralDrafter = settings.neutralDrafter && members.length > 2;
    update({
      members,
      council: preview?.council ?? undefined,
      settings: { drafter, neutralDrafter },
    });
  }

  const tried = useRef<MeetingRequest>(null);
  const start = useAction(() =>
    acknowledging(async (accepted) => {
      tried.current = draft;
      const { id } = await read(api.meetings.$post({ json: { ...requestOf(draft), ...accepted } }));
      route(`/meetings/${id}`);
      current.value = {};
    })
  );

  return (
    <Form class="composer" onSubmit={start.run}>
      <div class="brief stack tight">
        <TextArea
          label="Brief"
          hideLabel
          rows={4}
          placeholder="Ask the question, and say what a good answer has to take into account."
          value={draft.brief ?? ""}
          onChange={(brief) => update({ brief })}
          autofocus
        />
        <AttachmentsField draft={draft} update={update} />
      </div>
      <section class="stack tight" aria-labelledby="council">
        <div class="row spread">
          <h2 id="council">Council</h2>
          <CouncilPicker draft={draft} update={update} />
        </div>
        {members.length === 0 && error
          ? <NoCouncil connections={connections} error={error} onSeat={seat} />
          : <Seats members={members} connections={connections} onChange={seat} />}
      </section>
      <div class="folds">
        <Disclosure summary="Procedure" detail={procedureInBrief(settings)}>
          <DrafterFields {...form} seats={seats} />
          <ProcedureFields {...form} />
          <ResearchField {...form} seats={seats} />
        </Disclosure>
        <Disclosure summary="Limits" detail={limitsInBrief(settings)}>
          <LimitFields {...form} allowance={preview?.estimate.allowance} />
          <p class="hint">
            Reaching a limit halts the meeting and loses nothing. You can raise it and resume.
          </p>
        </Disclosure>
        <WorkspaceSection draft={draft} update={update} />
      </div>
      <ErrorNotice
        error={members.length && error || (tried.current === draft ? start.error : undefined)}
      />
      <div class="convene">
        <div class="grow">
          {preview && !error && (
            <>
              <p>{describeEstimate(preview.estimate)}</p>
              <p class="muted small">
                The brief and all that members read go to {list(preview.estimate.recipients)}.
                {(settings.research || draft.workspace) && " Searches and tool use cost extra."}
              </p>
            </>
          )}
        </div>
        <Button type="submit" variant="primary" busy={start.busy}>Start the meeting</Button>
      </div>
    </Form>
  );
}

function DrafterFields({ settings, update, seats }: SettingsProps & { seats: Seat[] }) {
  return (
    <div class="stack tight">
      <Select
        label="Drafter"
        options={seats.map(({ id, name }) => ({ value: id, label: `${id}. ${name}` }))}
        value={settings.drafter}
        onChange={(drafter) => update({ settings: { drafter } })}
      />
      <Checkbox
        label="Neutral: writes the answer, but neither debates nor votes"
        hint={seats.length < 3 && "This takes three seats or more."}
        disabled={seats.length < 3 && !settings.neutralDrafter}
        checked={settings.neutralDrafter}
        onChange={(neutralDrafter) => update({ settings: { neutralDrafter } })}
      />
    </div>
  );
}

function procedureInBrief({ floor, cycles, revisions, research, deepResearch }: Settings): string {
  const browsing = deepResearch ? "deep research" : research ? "research" : "no research";
  return `${plural(cycles, "cycle")} in ${floor}, ${plural(revisions, "revision")}, ${browsing}`;
}

function limitsInBrief({ timeLimit, callLimit, costLimit }: Settings): string {
  const cost = costLimit ? dollars(costLimit) : "no cost limit";
  return [`${timeLimit} min`, callLimit && plural(callLimit, "call"), cost].filter(Boolean).join(
    ", ",
  );
}
