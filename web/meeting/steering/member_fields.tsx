// Who goes on sitting, and who drafts, when a meeting is resumed or reconvened.
import { read } from "../../../src/client/client.ts";
import type { SeatingRequest } from "../../../src/contract/meeting_requests.ts";
import { departureOf } from "../../../src/rules/core/proceeding.ts";
import { heirOf, type Meeting, standingFailures } from "../../../src/rules/meeting/state.ts";
import { api } from "../../api.ts";
import { Disclosure, ErrorNotice, list, Select, useLoad } from "../../ui/index.ts";

/** Option values that cannot be taken for the id of a connection. */
const STAYS = "";
const EXCUSE = "-";

interface Props {
  meeting: Meeting;
  value: SeatingRequest;
  onChange(value: SeatingRequest): void;
}

export function MemberFields({ meeting, value, onChange }: Props) {
  const { data: connections = [], error } = useLoad(() =>
    read(api.connections.$get({ query: {} }))
  );
  const { replace = [], excuse = [], drafter = meeting.settings.drafter } = value;
  const failed = standingFailures(meeting).map(({ by }) => by);
  const seats = meeting.seats.filter(({ id }) => heirOf(meeting, id) === id);

  const choiceFor = (seat: string) =>
    excuse.includes(seat)
      ? EXCUSE
      : replace.find(({ member }) => member === seat)?.connection ?? STAYS;

  function choose(seat: string, choice: string): void {
    const others = replace.filter(({ member }) => member !== seat);
    const replaces = choice !== STAYS && choice !== EXCUSE;
    onChange({
      drafter: value.drafter === seat && choice === EXCUSE ? undefined : value.drafter,
      replace: replaces ? [...others, { member: seat, connection: choice }] : others,
      excuse: [...excuse.filter((other) => other !== seat), ...choice === EXCUSE ? [seat] : []],
    });
  }

  const nameAt = (seat: string) => connections.find(({ id }) => id === choiceFor(seat))?.name;
  const sits = (seat: string) =>
    departureOf(meeting, seat) ? nameAt(seat) : choiceFor(seat) !== EXCUSE;
  const unheard = seats.filter(({ id }) => failed.includes(id)).map(({ name }) => name);
  return (
    <Disclosure
      summary="Members"
      detail={unheard.length ? `${list(unheard)} could not be heard` : undefined}
      open={unheard.length > 0}
    >
      <ErrorNotice error={error} />
      <div class="columns">
        {seats.map(({ id, name }) => (
          <Select
            key={id}
            label={name}
            options={[
              ...departureOf(meeting, id) ? [{ value: STAYS, label: "Stays excused" }] : [
                { value: STAYS, label: failed.includes(id) ? "Ask again" : "Keeps its seat" },
                { value: EXCUSE, label: "Excuse" },
              ],
              ...connections.map((each) => ({
                value: each.id,
                label: `Replace with ${each.name}`,
              })),
            ]}
            value={choiceFor(id)}
            onChange={(choice) => choose(id, choice)}
          />
        ))}
      </div>
      <Select
        label="Drafter"
        hint="A new drafter writes the answer anew. An excused member's objections stay open."
        options={seats.filter(({ id }) => sits(id) || id === drafter)
          .map(({ id, name }) => ({ value: id, label: nameAt(id) ?? name }))}
        value={drafter}
        onChange={(drafter) => onChange({ ...value, drafter })}
      />
    </Disclosure>
  );
}
