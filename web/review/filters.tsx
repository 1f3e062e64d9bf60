import { SEVERITIES } from "../../src/rules/core/levels.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import type { ListedFinding } from "../../src/rules/review/findings.ts";
import { SET_ASIDE_STATUSES, STANDING_STATUSES } from "../../src/rules/review/status.ts";
import { Chip } from "../ui/index.ts";

const FACETS = {
  "Severity": ({ severity }: ListedFinding) => [severity],
  "Status": ({ status }: ListedFinding) => [status],
  "Found by": ({ foundBy }: ListedFinding) => foundBy,
} satisfies Record<string, (finding: ListedFinding) => string[]>;

type Facet = keyof typeof FACETS;

/** The values picked. A finding passes if, in each facet that has any, it has one of them. */
export type FindingFilter = { facet: Facet; value: string }[];

const has = (finding: ListedFinding, { facet, value }: FindingFilter[number]): boolean =>
  FACETS[facet](finding).some((each) => each === value);

export const passes = (finding: ListedFinding, filter: FindingFilter): boolean =>
  Map.groupBy(filter, ({ facet }) => facet).values()
    .every((picked) => picked.some((pick) => has(finding, pick)));

interface Props {
  meeting: Meeting;
  all: ListedFinding[];
  filter: FindingFilter;
  onChange(filter: FindingFilter): void;
}

export function FindingFilters({ meeting, all, filter, onChange }: Props) {
  const plain = (values: readonly string[]) => values.map((value) => ({ value, label: value }));
  const choices: [Facet, { value: string; label: string }[]][] = [
    ["Severity", plain(SEVERITIES)],
    ["Status", plain([...STANDING_STATUSES, ...SET_ASIDE_STATUSES])],
    ["Found by", meeting.seats.map(({ id, name }) => ({ value: id, label: name }))],
  ];

  function chip(facet: Facet, value: string, label: string) {
    const count = all.filter((finding) => has(finding, { facet, value })).length;
    const others = filter.filter((pick) => pick.facet !== facet || pick.value !== value);
    const pressed = others.length < filter.length;
    const toggle = () => onChange(pressed ? others : [...filter, { facet, value }]);
    return (count > 0 || pressed) && (
      <Chip key={value} pressed={pressed} onClick={toggle}>
        {label} <b>{count}</b>
      </Chip>
    );
  }

  const shown = all.filter((finding) => passes(finding, filter)).length;
  return (
    <div class="review-filters">
      {choices.map(([facet, values]) => (
        <div key={facet} class="row" role="group" aria-label={facet}>
          <span class="hint">{facet}</span>
          {values.map(({ value, label }) =>
            chip(facet, value, label)
          )}
        </div>
      ))}
      <div class="row">
        <span class="hint" role="status">
          {filter.length > 0 && `${shown} of ${all.length} shown`}
        </span>
        {filter.length > 0 && <Chip pressed={false} onClick={() => onChange([])}>Show all</Chip>}
      </div>
    </div>
  );
}
