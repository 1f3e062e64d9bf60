import type { Listed } from "../../src/contract/history_responses.ts";
import { Button, count, Icon, stored } from "../ui/index.ts";
import { type Browsing, Finder, ListEnd, useBrowsing } from "./browser.tsx";
import { MeetingLink } from "./row.tsx";

const folded = stored<string[]>("folded-projects", []);

export function HistoryList() {
  const browsing = useBrowsing(false);
  const { page, overview, narrowed, choice, error } = browsing;
  if (!page && !error) return null;
  if (!page?.meetings.length && !narrowed && !choice.search && !error) {
    return <p class="hint history-note">Your meetings and juries will be listed here.</p>;
  }
  const meetings = page?.meetings ?? [];
  const [next] = overview?.next ?? [];
  return (
    <div class="history stack tight">
      <Finder label="Search history" browsing={browsing} />
      {narrowed
        ? <Rows meetings={meetings} browsing={browsing} />
        : <Groups meetings={meetings} browsing={browsing} />}
      <ListEnd {...browsing} />
      {next && page?.more && !narrowed && (
        <p class="hint history-note">
          The next meeting will replace “{next.title}”. <a href="/settings">Settings</a>
        </p>
      )}
    </div>
  );
}

interface RowsProps {
  meetings: Listed[];
  browsing: Browsing;
}

function Rows({ meetings, browsing }: RowsProps) {
  const next = new Set(browsing.overview?.next.map(({ id }) => id));
  return (
    <ul class="plain">
      {meetings.map((meeting) => (
        <li key={meeting.id}>
          <MeetingLink meeting={meeting} goesNext={next.has(meeting.id)} />
        </li>
      ))}
    </ul>
  );
}

/** Pins, then each project, then the rest. */
function Groups({ meetings, browsing }: RowsProps) {
  const { pinned = [], unpinned = [] } = Object.groupBy(
    meetings,
    ({ pinned }) => pinned ? "pinned" : "unpinned",
  );
  const projects = Map.groupBy(unpinned, ({ project }) => project);
  const rest = unpinned.filter(({ project }) => !project);
  return (
    <>
      <Group title="Pinned" meetings={pinned} browsing={browsing} />
      {[...projects].map(([name, meetings]) =>
        name && <Project key={name} name={name} meetings={meetings} browsing={browsing} />
      )}
      <Group title="Recent" meetings={rest} browsing={browsing} />
    </>
  );
}

function Group({ title, ...rows }: RowsProps & { title: string }) {
  if (!rows.meetings.length) return null;
  return (
    <section aria-label={title}>
      <p class="history-heading">{title}</p>
      <Rows {...rows} />
    </section>
  );
}

function Project({ name, meetings, browsing }: RowsProps & { name: string }) {
  const open = !folded.value.includes(name);
  const total = browsing.overview?.projects.find((facet) => facet.name === name)?.count ?? 0;
  const toggle = () =>
    folded.value = open ? [...folded.value, name] : folded.value.filter((other) => other !== name);
  return (
    <section aria-label={name}>
      <button type="button" class="history-heading" aria-expanded={open} onClick={toggle}>
        <Icon name="chevron" />
        <span class="truncate">{name}</span>
      </button>
      {open && <Rows meetings={meetings} browsing={browsing} />}
      {open && total > meetings.length && (
        <Button
          small
          variant="quiet"
          onClick={() => browsing.choose({ project: name })}
        >
          All {count(total)} in this project
        </Button>
      )}
    </section>
  );
}
