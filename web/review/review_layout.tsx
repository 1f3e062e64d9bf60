import "./review.css";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import { MeetingHeading } from "../meeting/heading.tsx";
import { ReconveneAction, Transcript } from "../meeting/meeting_layout.tsx";
import { useAnnouncements } from "../meeting/use_announcements.ts";
import { EvidencePanel } from "../meeting/verdict/evidence.tsx";
import { Bar } from "../proceeding/controls.tsx";
import { ReviewAgenda } from "./progress.tsx";
import { FindingsView } from "./findings_view.tsx";
import { useTarget } from "./use_target.ts";

/** The address says which view shows, so that links to entries and the Back button work. */
const IN_TRANSCRIPT = /^(transcript|e\d+)$/;

export function ReviewLayout({ meeting }: { meeting: Meeting }) {
  const target = useTarget();
  const inTranscript = IN_TRANSCRIPT.test(target);
  useAnnouncements(meeting);
  const view = (href: string, label: string, current: boolean) => (
    <a href={href} aria-current={current ? "page" : undefined}>{label}</a>
  );
  return (
    <div class="proceeding review">
      <Bar proceeding={meeting} actions={<ReconveneAction meeting={meeting} />}>
        <ReviewAgenda meeting={meeting} />
      </Bar>
      <div class="review-page stack">
        <MeetingHeading meeting={meeting} />
        <nav class="review-views" aria-label="Views">
          {view("#findings", "Findings", !inTranscript)}
          {view("#transcript", "Transcript", inTranscript)}
        </nav>
        {inTranscript
          ? (
            <Transcript meeting={meeting}>
              {meeting.status === "complete" && <EvidencePanel meeting={meeting} />}
            </Transcript>
          )
          : <FindingsView meeting={meeting} target={target} />}
      </div>
    </div>
  );
}
