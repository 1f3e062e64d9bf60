import type { Meeting } from "../../src/rules/meeting/state.ts";
import { outlineOf } from "../../src/rules/procedures.ts";
import { useSummary } from "../history/changes.ts";
import { LabelBadges } from "../history/organise_menu.tsx";
import { Heading } from "../proceeding/heading.tsx";
import { Badge, Disclosure } from "../ui/index.ts";
import { Markdown } from "../ui/markdown.tsx";
import { WorkspaceHeader } from "../workspace/workspace_header.tsx";

/** The brief's first question or line. A full stop ends neither, as it may be an abbreviation's. */
const HEADLINE = /^(?:#+ +)?(.{8,160}?(?:\?(?=\s)|[？。]|$))/mu;
const SHORT_BRIEF = 700;

function partsOf(meeting: Meeting, name?: string | null): { title: string; rest: string } {
  const { brief, subject } = meeting;
  if (subject) return { title: name ?? subject, rest: brief };
  const headline = name ? null : HEADLINE.exec(brief);
  if (headline?.index === 0) {
    return { title: headline[1], rest: brief.slice(headline[0].length).trim() };
  }
  const title = name ?? outlineOf(meeting).subject;
  return { title, rest: title === brief ? "" : brief };
}

export function MeetingHeading({ meeting }: { meeting: Meeting }) {
  const { id, simulated, settings, review, from, instruction } = meeting;
  const summary = useSummary(id);
  const { title, rest } = partsOf(meeting, summary?.name);
  const kind = review ? "Review" : "Meeting";
  return (
    <Heading proceeding={meeting} kind={kind} review={review} title={title} summary={summary}>
      {rest.length > SHORT_BRIEF
        ? (
          <Disclosure summary="The brief" detail={rest.slice(0, 200)}>
            <Markdown text={meeting.brief} />
          </Disclosure>
        )
        : rest && <Markdown text={rest} />}
      {instruction && (
        <p class="serif instruction" dir="auto">
          <em class="muted">Reconvened:</em> {instruction}
        </p>
      )}
      <div class="row">
        {simulated && <Badge tone="warn">Scripted demo: no model took part</Badge>}
        {settings.research && (
          <Badge icon="globe">{settings.deepResearch ? "Deep research" : "Research"}</Badge>
        )}
        {summary && <LabelBadges {...summary} />}
        {from && <a class="small" href={`/juries/${from}`}>Taken up from a jury</a>}
      </div>
      <WorkspaceHeader meeting={meeting} />
    </Heading>
  );
}
