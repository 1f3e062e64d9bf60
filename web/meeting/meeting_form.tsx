import type { ConnectionView, SeatChoice } from "../../src/contract/connection.ts";
import type { CouncilView } from "../../src/contract/council.ts";
import type { MeetingRequest } from "../../src/contract/meeting_requests.ts";
import { keptSettings } from "../../src/contract/setting_groups.ts";
import { describeEstimate, type Estimate } from "../../src/rules/core/estimate.ts";
import { mergeChoices, resolveSettings } from "../../src/rules/core/resolve_settings.ts";
import type { Settings } from "../../src/rules/core/settings.ts";
import { api, read } from "../api.ts";
import { AskedBefore } from "../composer/asked_before.tsx";
import { Composer } from "../composer/composer.tsx";
import { drafterAmong, DrafterFields } from "../composer/drafter.tsx";
import { LimitFields, ProcedureFields, ResearchField } from "../composer/settings_fields.tsx";
import { usePreview } from "../composer/use_preview.ts";
import type { CouncilFields } from "../councils/save_dialog.tsx";
import { Disclosure, dollars, list, plural, TextArea } from "../ui/index.ts";
import { WorkspaceSection } from "../workspace/workspace_section.tsx";
import { acknowledging, meetingDraft, seatCouncil } from "./draft.ts";

const requestOf = (draft: MeetingRequest): MeetingRequest => ({
  ...draft,
  brief: draft.brief?.trim() || undefined,
});

const askPreview = (draft: MeetingRequest) => read(api.estimate.$post({ json: requestOf(draft) }));

export function MeetingForm({ connections }: { connections: ConnectionView[] }) {
  const { current: { value: draft }, update } = meetingDraft;
  const { preview, error } = usePreview(draft, askPreview);
  const seats = preview?.seats ?? [];
  const folder = !!draft.workspace;
  const settings = resolveSettings({ folder, current: preview?.settings, request: draft.settings });
  const form = { draft, update, settings };

  const keepDrafter = (members: SeatChoice[], removed?: number) =>
    update({ settings: drafterAmong(settings, members.length, removed) });

  async function councilToSave(seated?: CouncilView): Promise<CouncilFields> {
    const members = draft.members ?? seated?.members ??
      (await askPreview({ council: null })).seats.map((seat) => ({
        connection: seat.connectionId,
      }));
    const settings = keptSettings(mergeChoices(seated?.settings, draft.settings));
    return { members, settings, jury: seated?.jury };
  }

  const start = () =>
    acknowledging(async (accepted) => {
      const { id } = await read(api.meetings.$post({ json: { ...requestOf(draft), ...accepted } }));
      return `/meetings/${id}`;
    });

  return (
    <Composer
      store={meetingDraft}
      connections={connections}
      preview={preview}
      error={error}
      labels={{ members: "Council", submit: "Start the meeting" }}
      subject={
        <>
          <TextArea
            label="Brief"
            hideLabel
            rows={4}
            placeholder="Ask the question, and say what a good answer has to take into account."
            value={draft.brief ?? ""}
            onChange={(brief) => update({ brief })}
            autofocus
          />
          {!draft.attachments?.length && !draft.playbook && (
            <AskedBefore question={draft.brief ?? ""} folder={draft.workspace?.path} />
          )}
        </>
      }
      forecast={preview && (
        <Forecast estimate={preview.estimate} tools={settings.research || folder} />
      )}
      onCouncil={seatCouncil}
      onSeats={keepDrafter}
      councilToSave={councilToSave}
      start={start}
    >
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
    </Composer>
  );
}

export function Forecast({ estimate, tools }: { estimate: Estimate; tools: boolean }) {
  return (
    <>
      <p>{describeEstimate(estimate)}</p>
      <p class="muted small">
        The brief and all that members read go to {list(estimate.recipients)}.
        {tools && " Searches and tool use cost extra."}
      </p>
    </>
  );
}

function procedureInBrief({ floor, cycles, revisions, research, deepResearch }: Settings): string {
  const browsing = deepResearch ? "deep research" : research ? "research" : "no research";
  const when = floor === "auto" ? "if divided" : `in ${floor}`;
  return `${plural(cycles, "cycle")} ${when}, ${plural(revisions, "revision")}, ${browsing}`;
}

export function limitsInBrief({ timeLimit, callLimit, costLimit }: Settings): string {
  const cost = costLimit ? dollars(costLimit) : "no cost limit";
  return [`${timeLimit} min`, callLimit && plural(callLimit, "call"), cost].filter(Boolean).join(
    ", ",
  );
}
