import { useState } from "preact/hooks";
import type { ConnectionView, SeatChoice } from "../../src/contract/connection.ts";
import { PERSPECTIVES } from "../../src/contract/perspectives.ts";
import { MAX_SEATS } from "../../src/rules/core/defaults.ts";
import { seatId } from "../../src/rules/core/letters.ts";
import {
  Button,
  inAppWords,
  LinkButton,
  MemberMark,
  Message,
  Notice,
  Select,
  TextField,
} from "../ui/index.ts";

const OWN_WORDS = "\n";
const PERSPECTIVE_OPTIONS = [
  { value: "", label: "No perspective" },
  ...PERSPECTIVES.map(({ title }) => ({ value: title, label: title })),
  { value: OWN_WORDS, label: "In your own words…" },
];

interface SeatsProps {
  members: SeatChoice[];
  connections: ConnectionView[];
  /** `removed` is the position of a seat that was taken away. */
  onChange(members: SeatChoice[], removed?: number): void;
  fewest?: number;
}

/** Who sits where, and from what point of view. */
export function Seats({ members, connections, onChange, fewest = 2 }: SeatsProps) {
  const seated = (id: string) => members.some(({ connection }) => connection === id);
  const next = connections.find(({ id, ready }) => ready && !seated(id)) ??
    connections.find(({ ready }) => ready) ?? connections[0];
  return (
    <div class="stack tight">
      {members.map((choice, position) => (
        <SeatRow
          key={`${position}/${members.length}`}
          seat={seatId(position)}
          choice={choice}
          connections={connections}
          onChange={(choice) => onChange(members.with(position, choice))}
          onRemove={members.length > fewest
            ? () => onChange(members.toSpliced(position, 1), position)
            : undefined}
        />
      ))}
      {members.length < MAX_SEATS && (
        <Button
          variant="quiet"
          small
          icon="plus"
          onClick={() => onChange([...members, { connection: next.id }])}
        >
          Add a member
        </Button>
      )}
    </div>
  );
}

interface NoCouncilProps {
  connections: ConnectionView[];
  error: Error;
  onSeat(members: SeatChoice[]): void;
}

/** Shown when the server cannot fill the seats. It offers to seat two members, or one model twice. */
export function NoCouncil({ connections, error, onSeat }: NoCouncilProps) {
  const ready = connections.filter(({ ready }) => ready);
  const seatTwo = () =>
    onSeat(
      PERSPECTIVES.slice(0, 2).map(({ title }, position) => ({
        connection: ready[position % ready.length].id,
        perspective: title,
      })),
    );
  const actions = (
    <>
      {ready.length > 0 && <Button onClick={seatTwo}>Choose members</Button>}
      <LinkButton href="/connections" icon="plug">Add a model</LinkButton>
    </>
  );
  return (
    <Notice tone="warn" actions={actions}>
      <Message text={inAppWords(error)} />
    </Notice>
  );
}

interface SeatRowProps {
  seat: string;
  choice: SeatChoice;
  connections: ConnectionView[];
  onChange(choice: SeatChoice): void;
  onRemove?(): void;
}

function SeatRow({ seat, choice, connections, onChange, onRemove }: SeatRowProps) {
  const connection = connections.find(({ id }) => id === choice.connection);
  const perspective = choice.perspective ?? connection?.perspective ?? "";
  const [writing, setWriting] = useState(false);
  const ownWords = writing || !PERSPECTIVE_OPTIONS.some(({ value }) => value === perspective);
  const options = connections.map(({ id, name, ready }) => ({
    value: id,
    label: ready ? name : `${name} (not ready)`,
  }));
  if (!connection) options.push({ value: choice.connection, label: "A removed connection" });
  return (
    <div class="seat">
      <MemberMark seat={seat} />
      <Select
        label={`Member ${seat}`}
        hideLabel
        options={options}
        value={choice.connection}
        onChange={(connection) => onChange({ ...choice, connection })}
      />
      <Select
        label={`Perspective of member ${seat}`}
        hideLabel
        options={PERSPECTIVE_OPTIONS}
        value={ownWords ? OWN_WORDS : perspective}
        onChange={(value) => {
          setWriting(value === OWN_WORDS);
          onChange({ ...choice, perspective: value.trim() });
        }}
      />
      <Button
        variant="quiet"
        small
        icon="close"
        label={`Remove member ${seat}`}
        disabled={!onRemove}
        onClick={onRemove}
      />
      {ownWords && (
        <div class="seat-more">
          <TextField
            label={`Member ${seat}’s perspective, in your own words`}
            hideLabel
            placeholder="The on-call engineer who will be paged for this"
            value={perspective}
            onChange={(perspective) => {
              setWriting(true);
              onChange({ ...choice, perspective });
            }}
          />
        </div>
      )}
      {connection?.problem && (
        <p class="seat-more toned small" data-tone="bad">
          <Message text={connection.problem} remedies={connection.remedies} />
        </p>
      )}
    </div>
  );
}
