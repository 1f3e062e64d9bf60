// The debate at a glance: a column for each member, a row for each stage.
import { slotPerSeat } from "../../../src/rules/core/batch.ts";
import { nameOf } from "../../../src/rules/core/proceeding.ts";
import { isConcession } from "../../../src/rules/meeting/entries.ts";
import { composesReport, type Meeting } from "../../../src/rules/meeting/state.ts";
import { IconPath } from "../../ui/index.ts";
import { lookOf } from "../entry_looks.ts";
import { pointAt } from "../spotlight.tsx";
import type { Stage } from "../stages.ts";

const WIDTH = 288;
const LABELS = 68;
const HEAD = 24;
const ROW = 32;
const RADIUS = 9;

/** More arrows than this are drawn fainter. */
const CROWDED = 16;

interface Point {
  x: number;
  y: number;
}

interface Arrow {
  from: string;
  to: string;
  tone: "bad" | "good";
}

function arrowsOf({ objections, entries }: Meeting): Arrow[] {
  const concessions = entries.flatMap((entry) =>
    (entry.kind === "floor" ? entry.citations.filter(isConcession) : [])
      .map((citation): Arrow => ({ from: entry.id, to: citation.entry, tone: "good" }))
  );
  const raised = objections.filter(({ target }) => target)
    .map(({ raisedIn, entry }): Arrow => ({ from: raisedIn, to: entry, tone: "bad" }));
  return [...raised, ...concessions];
}

/** An SVG path between two marks' edges, curved so that it misses the marks between them. */
function curve(from: Point, to: Point): string {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const bend = Math.min(0.35, 30 / Math.hypot(dx, dy));
  const pull = { x: from.x + dx / 2 - dy * bend, y: from.y + dy / 2 + dx * bend };
  const rim = ({ x, y }: Point, gap: number) => {
    const share = gap / Math.hypot(pull.x - x, pull.y - y);
    return `${x + (pull.x - x) * share} ${y + (pull.y - y) * share}`;
  };
  return `M${rim(from, RADIUS + 1)}Q${pull.x} ${pull.y} ${rim(to, RADIUS + 3)}`;
}

export function DebateMap({ meeting, stages }: { meeting: Meeting; stages: Stage[] }) {
  const seats = meeting.seats.map(({ id }) => id);
  const place = (seat: string, row: number): Point => ({
    x: LABELS + (seats.indexOf(seat) + 0.5) * (WIDTH - LABELS) / seats.length,
    y: HEAD + (row + 0.5) * ROW,
  });
  const marks = stages.flatMap(({ entries, title }, row) =>
    entries.filter(({ by }) => seats.includes(by)).map((entry) => ({
      entry,
      title,
      ...place(entry.by, row),
    }))
  );
  const points = new Map(marks.map((mark) => [mark.entry.id, mark]));
  const arrows = arrowsOf(meeting).flatMap(({ from, to, tone }) => {
    const start = points.get(from);
    const end = points.get(to);
    return start && end ? [{ path: curve(start, end), tone }] : [];
  });
  const awaited = meeting.batch && slotPerSeat(meeting.batch).map(({ seat }) => ({
    seat,
    ...place(seat, stages.length - 1),
  }));
  const height = HEAD + Math.max(1, stages.length) * ROW;
  return (
    <figure class={arrows.length > CROWDED ? "map crowded" : "map"}>
      <svg viewBox={`0 0 ${WIDTH} ${height}`} role="group" aria-label="Picture of the debate">
        {["bad", "good"].map((tone) => (
          <marker
            key={tone}
            id={`arrow-${tone}`}
            data-tone={tone}
            viewBox="0 0 6 6"
            refX="4"
            refY="3"
            markerWidth="5"
            markerHeight="5"
            orient="auto"
          >
            <path d="M0 0 6 3 0 6z" />
          </marker>
        ))}
        <g aria-hidden="true">
          {seats.map((seat) => (
            <g key={seat} class="map-lane" data-member={seat}>
              <text x={place(seat, 0).x} y="12">{seat}</text>
              <path d={`M${place(seat, 0).x} ${HEAD - 4}V${height}`} />
            </g>
          ))}
          {stages.map(({ title }, row) => <text key={row} y={place("A", row).y + 4}>{title}</text>)}
          {arrows.map(({ path, tone }, index) => (
            <path
              key={index}
              class="map-arrow"
              data-tone={tone}
              d={path}
              marker-end={`url(#arrow-${tone})`}
            />
          ))}
          {awaited?.map(({ seat, x, y }) => (
            <circle
              key={seat}
              class="map-awaited"
              data-member={seat}
              cx={x}
              cy={y}
              r={RADIUS - 1}
            />
          ))}
        </g>
        {marks.map(({ entry, title, x, y }) => {
          const { label, tone, icon } = lookOf(entry);
          return (
            <a
              key={entry.id}
              href={`#${entry.id}`}
              class="map-mark"
              data-tone={tone}
              data-member={entry.by}
              onClick={() => pointAt({ entry: entry.id })}
            >
              <title>{`${title}, ${nameOf(meeting, entry.by)}: ${label}`}</title>
              <circle cx={x} cy={y} r={RADIUS} />
              {icon && (
                <g transform={`translate(${x - 6} ${y - 6}) scale(.5)`}>
                  <IconPath name={icon} />
                </g>
              )}
            </a>
          );
        })}
      </svg>
      {!composesReport(meeting) && (
        <figcaption>
          <span class="key" data-tone="good">agrees</span>
          <span class="key" data-tone="bad">disagrees</span>
          <span class="key" data-tone="warn">undecided</span>
          <span class="key arrow" data-tone="bad">objects to</span>
          <span class="key arrow" data-tone="good">concedes to</span>
        </figcaption>
      )}
    </figure>
  );
}
