// The history as the terminal shows it.
import { arithmeticOf, placeOf, recalledRowsOf, rowsOf, statusLine } from "../contract/history.ts";
import type { Hit, Listed, Recalled, Retention, Summary } from "../contract/history_responses.ts";
import { byteSize, plural } from "../lib/format.ts";
import { oneLine, quoted } from "../lib/text.ts";
import { layoutOf, setApart } from "./layout.ts";
import { bold, clip, columns, dim, table } from "./terminal.ts";

/** The local date and time. Intl's formats take longer to load than the rest of `list` to run. */
function when(at: number): string {
  const local = at - new Date(at).getTimezoneOffset() * 60_000;
  return new Date(local).toISOString().slice(0, 16).replace("T", " ");
}

export function labelsOf({ pinned, archived, project, tags }: Summary): string {
  const marks = [pinned && "pinned", archived && "archived", project && `[${project}]`];
  return [...marks, ...tags.map((tag) => `#${tag}`)].filter(Boolean).join(" ");
}

const hitLine = (hit: Hit): string =>
  `    ${dim(`${oneLine(placeOf(hit))}:`)} ${hit.before}${bold(hit.match)}${hit.after}`;

export function listText(meetings: Listed[]): string {
  const width = Math.max(40, columns() - 58);
  const rows = meetings.flatMap((meeting) =>
    rowsOf(meeting).map((row, at) => ({
      cells: [
        at ? "  follow-up" : row.id,
        dim(when(row.updatedAt)),
        clip(statusLine(row), 32),
        [clip(row.title, width), !at && labelsOf(row) ? dim(labelsOf(row)) : ""].join("  "),
      ],
      hits: row.hits,
    }))
  );
  return table(rows.map(({ cells }) => cells)).split("\n")
    .flatMap((line, at) => [line, ...rows[at].hits.map(hitLine)]).join("\n");
}

export async function recallText(found: Recalled[]): Promise<string> {
  const layout = await layoutOf(Deno.stdout);
  return found.flatMap(recalledRowsOf).map((row) =>
    [
      bold(layout.linesOf(quoted(row.title)).join("\n  ")),
      dim(`${row.id} · ${when(row.updatedAt)} · ${statusLine(row)}`),
      setApart(row.decided, layout),
    ].join("\n")
  ).join("\n\n");
}

export function retentionText({ keep, space, pinned, archived, next }: Retention): string {
  const policy = keep === "all"
    ? "all. Nothing is ever removed."
    : `${keep}. At the limit, a demo or the oldest finished meeting makes way for a new one.`;
  const total = plural(space.kept + pinned + archived, "meeting");
  return [
    `${bold("Keep")}: ${policy}`,
    ...next.map(({ id, title }) => `The next meeting deletes ${id}: ${clip(title, 60)}`),
    `${bold("Used")}: ${byteSize(space.used)} by ${total} (${pinned} pinned, ${archived} archived)`,
    "",
    table(arithmeticOf(space).map(([name, value, how]) => [name, value, dim(how)]), "  "),
  ].join("\n");
}
