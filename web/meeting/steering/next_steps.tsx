import { SETTINGS } from "../../../src/rules/core/setting_table.ts";
import { isUndebated } from "../../../src/rules/meeting/auto_floor.ts";
import { revisionIsDue } from "../../../src/rules/meeting/candidate.ts";
import { remedyOf } from "../../../src/rules/meeting/remedy.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { verdictOf } from "../../../src/rules/meeting/verdict.ts";
import { SaveCouncil } from "../../councils/save_council.tsx";
import { LinkButton } from "../../ui/index.ts";
import { AdjustButton, ResumeMeetingButton } from "./reopen.tsx";

/** What could still change a closed meeting's verdict. */
export function NextSteps({ meeting }: { meeting: Meeting }) {
  const { floor, settings, simulated, revisionsUsed, work } = meeting;
  if (simulated) {
    return (
      <LinkButton variant="primary" href="/connections">Add a model and hold your own</LinkButton>
    );
  }
  const { code, gaps } = verdictOf(meeting);
  const retry = gaps.length ? "Retry what is missing" : "Draft and vote again";
  const remedy = remedyOf(meeting);
  const open = code !== "approved" && work?.fate !== "applied";
  const settled = floor.closed === "consensus" || floor.closed === "examined";
  const cycles = floor.cycles + 1;
  const revisions = revisionsUsed + 1;
  const revisable = !!meeting.candidate &&
    revisionIsDue({ ...meeting, settings: { ...settings, revisions } });
  return (
    <>
      {open && remedy === "resume" && (
        <ResumeMeetingButton meeting={meeting}>{retry}</ResumeMeetingButton>
      )}
      {open && remedy !== "none" && (
        <AdjustButton meeting={meeting}>
          Adjust and resume
        </AdjustButton>
      )}
      {open && revisable && revisions <= SETTINGS.revisions.max && (
        <AdjustButton meeting={meeting} preset={{ revisions }}>Another revision</AdjustButton>
      )}
      {open && floor.closed && !settled && cycles <= SETTINGS.cycles.max && (
        <AdjustButton meeting={meeting} preset={{ cycles }}>More cycles</AdjustButton>
      )}
      {isUndebated(meeting) && work?.fate !== "applied" && (
        <AdjustButton meeting={meeting} preset={{ floor: "rounds" }}>Debate it anyway</AdjustButton>
      )}
      <SaveCouncil proceeding={meeting} />
    </>
  );
}
