import { isUndebated } from "../../src/rules/meeting/auto_floor.ts";
import { type Phase, phaseOf } from "../../src/rules/meeting/next_step.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";

/** The order of business, with the present item marked. */
export function Agenda({ meeting }: { meeting: Meeting }) {
  const { floor, settings, revisionsUsed } = meeting;
  const phase = phaseOf(meeting);
  const steps: [Phase, string][] = [
    ["opening", "Openings"],
    [
      "floor",
      phase === "floor" ? `Floor, cycle ${floor.cycles + 1} of ${settings.cycles}` : "Floor",
    ],
    ["draft", revisionsUsed || (phase === "draft" && meeting.candidate) ? "Revision" : "Draft"],
    ["checks", "Checks"],
    ["ballot", "Vote"],
    ["closed", "Verdict"],
  ];
  const skipped = [!settings.checks.length && "checks", isUndebated(meeting) && "floor"];
  const due = steps.filter(([step]) => !skipped.includes(step));
  return due.map(([step, label]) => (
    <li key={step} aria-current={step === phase ? "step" : undefined}>
      {step === "closed" && step === phase ? <a href="#verdict">{label}</a> : label}
    </li>
  ));
}
