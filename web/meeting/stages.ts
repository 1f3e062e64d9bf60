// The transcript in its parts, as the record and the picture of the debate both show it.
import type { Entry } from "../../src/rules/meeting/entries.ts";
import type { StepName } from "../../src/rules/meeting/events.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";

export interface Stage {
  title: string;
  session: number;
  entries: Entry[];
  /** Its members are being asked now, or will be on resuming. */
  open?: boolean;
}

type StageKind = StepName | "division";

function titleOf(step: StageKind, cycle: number, version: number): string {
  const titles = {
    opening: "Openings",
    division: "Divided",
    floor: `Cycle ${cycle}`,
    draft: `Candidate ${version}`,
    ballot: `Vote ${version}`,
  };
  return titles[step];
}

export function stagesOf({ entries, batch, floor, session }: Meeting): Stage[] {
  const stages: Stage[] = [];
  let version = 0;

  function enter(session: number, step?: StageKind, cycle = 0): Stage {
    const last = stages.at(-1);
    const sameSession = last?.session === session;
    if (!sameSession) version = 0;
    const title = step
      ? titleOf(step, cycle, step === "draft" ? version + 1 : version)
      : sameSession
      ? last.title
      : `Session ${session}`;
    if (sameSession && last.title === title) return last;
    const stage = { title, session, entries: [] };
    stages.push(stage);
    return stage;
  }

  for (const entry of entries) {
    const cycle = "cycle" in entry && entry.cycle || 0;
    enter(entry.session, stepOf(entry), cycle).entries.push(entry);
    if (entry.kind === "draft") version = entry.version;
  }
  if (batch) enter(session, batch.step as StepName, floor.cycles + 1).open = true;
  return stages;
}

function stepOf(entry: Entry): StageKind | undefined {
  const { kind } = entry;
  if (kind === "failure") return entry.step;
  return kind === "owner" || kind === "notice" || kind === "checks" ? undefined : kind;
}
