// The fields that the composer, Adjust and Reconvene share.
import { MAX_CYCLES, MAX_REVISIONS } from "../../src/rules/core/defaults.ts";
import type { Seat } from "../../src/rules/core/seat.ts";
import type { Limits, Settings } from "../../src/rules/core/settings.ts";
import type { DraftProps } from "../slots.ts";
import { list, NumberField, type Option, Segmented, Select } from "../ui/index.ts";

export interface SettingsProps extends DraftProps {
  /** What would hold, with the defaults filled in. */
  settings: Settings;
}

const numbers = (from: number, to: number): Option<string>[] =>
  Array.from({ length: to - from + 1 }, (_, index) => `${from + index}`).map((value) => ({
    value,
    label: value,
  }));

export function ProcedureFields({ settings: { floor, cycles, revisions }, update }: SettingsProps) {
  return (
    <div class="columns">
      <Segmented
        label="Floor"
        hint={floor === "turns"
          ? "One at a time, each having read everything."
          : "All at once in each cycle, which is quicker."}
        options={[{ value: "turns", label: "Turns" }, { value: "rounds", label: "Rounds" }]}
        value={floor}
        onChange={(floor) => update({ settings: { floor } })}
      />
      <Select
        label="Cycles"
        hint="A turn for each member. Consensus ends the floor sooner."
        options={numbers(1, MAX_CYCLES)}
        value={`${cycles}`}
        onChange={(value) => update({ settings: { cycles: Number(value) } })}
      />
      <Select
        label="Revisions"
        hint="New drafts after an objecting ballot or a failed check."
        options={numbers(0, MAX_REVISIONS)}
        value={`${revisions}`}
        onChange={(value) => update({ settings: { revisions: Number(value) } })}
      />
    </div>
  );
}

const RESEARCH_HINTS = {
  off: "No member is offered a search tool.",
  on: "Members may search the web, and give a source and date for each outside fact.",
  deep:
    "Members search before taking a position, compare sources, and list what stayed unverified.",
};

export function ResearchField({ settings, update, seats }: SettingsProps & { seats: Seat[] }) {
  const depth = settings.deepResearch ? "deep" : settings.research ? "on" : "off";
  const unable = seats.filter(({ browses }) => !browses).map(({ name }) => name);
  const caveat = depth !== "off" && unable.length ? ` ${list(unable)} cannot browse.` : "";
  return (
    <Segmented
      label="Web research"
      hint={RESEARCH_HINTS[depth] + caveat}
      options={[{ value: "off", label: "Off" }, { value: "on", label: "Research" }, {
        value: "deep",
        label: "Deep research",
      }]}
      value={depth}
      onChange={(depth) =>
        update({ settings: { research: depth !== "off", deepResearch: depth === "deep" } })}
    />
  );
}

/** The server checks the ranges, and says which is wrong even when the field is folded away. */
export function LimitFields(
  { draft, settings, update, allowance }: SettingsProps & { allowance?: number },
) {
  const field = (name: keyof Limits, label: string, otherwise = "None") => (
    <NumberField
      label={label}
      step="any"
      placeholder={`${settings[name] ?? otherwise}`}
      value={draft.settings?.[name] ?? undefined}
      onChange={(value) => update({ settings: { [name]: value } })}
    />
  );
  return (
    <div class="columns">
      {field("costLimit", "Cost limit (dollars)")}
      {field("callLimit", "Call limit", `The allowance${allowance ? `: ${allowance}` : ""}`)}
      {field("timeLimit", "Time limit (minutes)")}
      {field("turnLimit", "Turn time (seconds)")}
      {field("maxOutput", "Output tokens per call")}
    </div>
  );
}
