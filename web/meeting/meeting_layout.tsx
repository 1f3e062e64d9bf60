import "./meeting.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { isLive } from "../../src/rules/core/log.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import { CandidatePanel } from "../candidate/candidate_panel.tsx";
import { Bar } from "../proceeding/controls.tsx";
import { Agenda } from "./agenda.tsx";
import { MeetingHeading } from "./heading.tsx";
import { Rail } from "./rail/rail.tsx";
import { Record } from "./record/record.tsx";
import { useAddressedEntry } from "./spotlight.tsx";
import { stagesOf } from "./stages.ts";
import { Dock } from "./steering/dock.tsx";
import { NextSteps } from "./steering/next_steps.tsx";
import { ReconveneButton } from "./steering/reopen.tsx";
import { useAnnouncements } from "./use_announcements.ts";
import { useFollowing } from "./use_following.ts";
import { SoFar } from "./verdict/so_far.tsx";
import { EarlierSessions, VerdictPanel } from "./verdict/verdict.tsx";

export function MeetingLayout({ meeting }: { meeting: Meeting }) {
  useAnnouncements(meeting);
  return (
    <div class="proceeding">
      <Bar proceeding={meeting} actions={<ReconveneAction meeting={meeting} />}>
        <Agenda meeting={meeting} />
      </Bar>
      <Transcript meeting={meeting}>
        <MeetingHeading meeting={meeting} />
        {meeting.status === "complete" && (
          <VerdictPanel meeting={meeting}>
            <NextSteps meeting={meeting} />
          </VerdictPanel>
        )}
        {meeting.status !== "complete" && <SoFar meeting={meeting} />}
        <CandidatePanel meeting={meeting} />
        <EarlierSessions meeting={meeting} />
      </Transcript>
    </div>
  );
}

export function ReconveneAction({ meeting }: { meeting: Meeting }) {
  return meeting.status === "complete" && !meeting.simulated
    ? <ReconveneButton meeting={meeting} />
    : null;
}

/** The record, with the rail beside it. `children` come above it. */
export function Transcript(
  { meeting, children }: { meeting: Meeting; children: ComponentChildren },
) {
  const { status } = meeting;
  const stages = useMemo(() => stagesOf(meeting), [meeting]);
  const { following, follow } = useFollowing(isLive(status));
  useAddressedEntry();
  return (
    <div class="meeting-layout">
      <div class="meeting-front stack">{children}</div>
      <Rail meeting={meeting} stages={stages} />
      <div class="meeting-record">
        <Record meeting={meeting} stages={stages} />
        {status === "complete"
          ? (
            <p class="record-note">
              The meeting closed. <a href="#verdict">Read the verdict.</a>
            </p>
          )
          : <Dock meeting={meeting} onFollow={following ? undefined : follow} />}
      </div>
    </div>
  );
}
