import "./meeting.css";
import type { ReadonlySignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Live } from "../../src/contract/live.ts";
import { isLive } from "../../src/rules/core/log.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import { CandidatePanel } from "../candidate/candidate_panel.tsx";
import { PauseAndStop, StatusBadge } from "../proceeding/controls.tsx";
import { Unopened } from "../proceeding/unopened.tsx";
import { useProceeding } from "../proceeding/use_proceeding.ts";
import { Agenda } from "./agenda.tsx";
import { Heading } from "./heading.tsx";
import { Rail } from "./rail/rail.tsx";
import { Record } from "./record/record.tsx";
import { useAddressedEntry } from "./spotlight.tsx";
import { stagesOf } from "./stages.ts";
import { Dock } from "./steering/dock.tsx";
import { NextSteps } from "./steering/next_steps.tsx";
import { ReconveneButton } from "./steering/reopen.tsx";
import { useAnnouncements } from "./use_announcements.ts";
import { useFollowing } from "./use_following.ts";
import { EarlierSessions, VerdictPanel } from "./verdict/verdict.tsx";

export function MeetingPage({ id }: { id: string }) {
  const followed = useProceeding(id);
  const { state, live, connected, error } = followed;
  if (error || state?.procedure !== "meeting") return <Unopened id={id} {...followed} />;
  return <MeetingSheet meeting={state} live={live} connected={connected} />;
}

interface MeetingSheetProps {
  meeting: Meeting;
  live: ReadonlySignal<Live>;
  connected: boolean;
}

function MeetingSheet({ meeting, live, connected }: MeetingSheetProps) {
  const { id, status } = meeting;
  const stages = useMemo(() => stagesOf(meeting), [meeting]);
  const { following, follow } = useFollowing(isLive(status));
  useAddressedEntry();
  useAnnouncements(meeting);
  return (
    <div class="meeting">
      <div class="meeting-bar">
        <StatusBadge proceeding={meeting} connected={connected} />
        <Agenda meeting={meeting} />
        <PauseAndStop proceeding={meeting} live={live} />
        {status === "complete" && !meeting.simulated && <ReconveneButton meeting={meeting} />}
      </div>
      <div class="meeting-sheet">
        <div class="meeting-front">
          <Heading meeting={meeting} />
          {status === "complete" && (
            <VerdictPanel meeting={meeting}>
              <NextSteps meeting={meeting} />
            </VerdictPanel>
          )}
          <CandidatePanel id={id} meeting={meeting} />
          <EarlierSessions meeting={meeting} />
        </div>
        <Rail meeting={meeting} stages={stages} />
        <div class="meeting-record">
          <Record meeting={meeting} stages={stages} live={live} />
          {status === "complete"
            ? (
              <p class="record-note">
                The meeting closed. <a href="#verdict">Read the verdict.</a>
              </p>
            )
            : (
              <Dock
                meeting={meeting}
                live={live}
                connected={connected}
                onFollow={following ? undefined : follow}
              />
            )}
        </div>
      </div>
    </div>
  );
}
