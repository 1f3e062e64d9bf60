import "./rail.css";
import { signal } from "@preact/signals";
import { departureOf } from "../../../src/rules/core/proceeding.ts";
import type { Seat } from "../../../src/rules/core/seat.ts";
import {
  composesReport,
  examines,
  type Meeting,
  openObjections,
  statusOf,
} from "../../../src/rules/meeting/state.ts";
import { useLive } from "../../proceeding/live.ts";
import { Speaker } from "../../proceeding/looks.tsx";
import { CallsButton } from "../../calls/calls.tsx";
import { UsageFacts, usageInBrief } from "../../proceeding/usage.tsx";
import { Badge, Disclosure, plural } from "../../ui/index.ts";
import type { Stage } from "../stages.ts";
import { DebateMap } from "./debate_map.tsx";
import { Ledger } from "./ledger.tsx";

const room = matchMedia("(width >= 76rem)");
/** Whether there is room for a column beside the main one. */
export const beside = signal(room.matches);
room.onchange = () => beside.value = room.matches;

/** Beside the record where there is room; otherwise above it, folded. */
export function Rail({ meeting, stages }: { meeting: Meeting; stages: Stage[] }) {
  const open = beside.value;
  const { seats, objections, council } = meeting;
  return (
    <aside class="rail" aria-label="State of the meeting">
      <Disclosure summary="Council" detail={council ?? plural(seats.length, "member")} open={open}>
        <ul class={seats.length > 4 ? "roll many stack plain" : "roll stack plain"}>
          {seats.map((seat) => <Member key={seat.id} meeting={meeting} seat={seat} />)}
        </ul>
      </Disclosure>
      <Disclosure summary={examines(meeting) ? "Turns" : "Debate"} open={open}>
        <DebateMap meeting={meeting} stages={stages} />
      </Disclosure>
      <Disclosure summary="Usage" detail={!open && usageInBrief(meeting)} open={open}>
        <UsageFacts proceeding={meeting} />
      </Disclosure>
      <Disclosure
        summary="Objections"
        detail={objections.length
          ? `${openObjections(meeting).length} open of ${objections.length}`
          : "none"}
        open={open}
      >
        <Ledger meeting={meeting} />
      </Disclosure>
      {!meeting.simulated && <CallsButton meeting={meeting.id} />}
    </aside>
  );
}

function Member({ meeting, seat }: { meeting: Meeting; seat: Seat }) {
  const { settings, batch, status } = meeting;
  const standing = statusOf(meeting, seat.id);
  const speaking = status === "running" &&
    batch?.slots.some((slot) => slot.seat === seat.id && !slot.done);
  const waiting = useLive((stream) => seat.id in stream.waits);
  const doing = batch?.step === "ballot" ? "Voting" : "Speaking";
  const drafts = settings.drafter === seat.id && !composesReport(meeting);
  const researching = settings.research || settings.deepResearch;
  const facts = [
    drafts && (settings.neutralDrafter ? "Neutral drafter" : "Drafter"),
    seat.perspective,
    seat.model !== seat.name && seat.model,
    researching && (seat.browses ? "searches the web" : "cannot browse"),
  ].filter(Boolean).join(" · ");
  return (
    <li data-member={seat.id}>
      <Speaker proceeding={meeting} by={seat.id} />
      {standing !== "active"
        ? <Badge tone={departureOf(meeting, seat.id) ? "warn" : "bad"}>{standing}</Badge>
        : speaking && <span class="working">{waiting ? "Waiting" : doing}</span>}
      <p class="hint" title={facts}>{facts}</p>
    </li>
  );
}
