// The history as the terminal shows it.
import {
  arithmeticOf,
  byteSize,
  type Hit,
  type Listed,
  placeOf,
  type Recalled,
  type Retention,
  standingOf,
  type Summary,
} from "../rules/history.ts";
import { plural } from "../rules/spending.ts";
import { bold, clip, columns, dim, table } from "./terminal.ts";

/** The local date and time. Intl's formats take longer to load than the rest of `list` to run. */
function when(at: number): string {
  const local = at - new Date(at).getTimezoneOffset() * 60_000;
  return new Date(local).toISOString().slice(0, 16).replace("T", " ");
}

export function labelsOf({ pinned, project, tags }: Summary): string {
  return [pinned && "pinned", project && `[${project}]`, ...tags.map((tag) => `#${tag}`)]
    .filter(Boolean).join(" ");
}

const hitLine = (hit: Hit): string =>
  `    ${dim(`${placeOf(hit)}:`)} ${hit.before}${bold(hit.match)}${hit.after}`;

export function listText(meetings: Listed[]): string {
  const width = Math.max(40, columns() - 58);
  const rows = meetings.map((meeting) => [
    meeting.id,
    dim(when(meeting.updatedAt)),
    clip(standingOf(meeting), 32),
    [clip(meeting.title, width), labelsOf(meeting) && dim(labelsOf(meeting))].join("  "),
  ]);
  return table(rows).split("\n")
    .flatMap((row, at) => [row, ...meetings[at].hits.map(hitLine)]).join("\n");
}

export function recallText(found: Recalled[]): string {
  return found.map((meeting) =>
    [
      bold(meeting.title),
      dim(`${meeting.id} · ${when(meeting.updatedAt)} · ${standingOf(meeting)}`),
      meeting.decided,
    ].join("\n")
  ).join("\n\n");
}

export function retentionText({ keep, space, pinned, archived, next }: Retention): string {
  const policy = keep === "all"
    ? "all. Nothing is ever removed."
    : `${keep}. At the limit, the oldest meeting makes way for a new one.`;
  const total = plural(space.kept + pinned + archived, "meeting");
  return [
    `${bold("Keep")}: ${policy}`,
    ...next.map(({ id, title }) => `The next meeting deletes ${id}: ${clip(title, 60)}`),
    `${bold("Used")}: ${byteSize(space.used)} by ${total} (${pinned} pinned, ${archived} archived)`,
    "",
    table(arithmeticOf(space).map(([name, value, how]) => [name, value, dim(how)]), "  "),
  ].join("\n");
}
