import { Empty, Page } from "../ui/index.ts";
import { Finder, ListEnd, useBrowsing } from "./browser.tsx";
import { LabelBadges, Organiser } from "./organise_menu.tsx";
import { MeetingLink } from "./row.tsx";

export function ArchivePage() {
  const browsing = useBrowsing(true);
  return (
    <Page title="Archive" lead="Kept whole and searchable, outside any limit on the history.">
      {browsing.overview?.total === 0
        ? (
          <Empty icon="archive" title="Nothing is archived">
            Choose Archive from a stopped meeting’s menu to move it here.
          </Empty>
        )
        : (
          <div class="history-archive stack">
            <Finder label="Search the archive" browsing={browsing} />
            <ul class="plain">
              {browsing.page?.meetings.map((meeting) => (
                <li key={meeting.id}>
                  <MeetingLink meeting={meeting} />
                  <div class="history-labels row">
                    <LabelBadges {...meeting} />
                  </div>
                  <Organiser summary={meeting} label={`Organise ${meeting.title}`} />
                </li>
              ))}
            </ul>
            <ListEnd {...browsing} />
          </div>
        )}
    </Page>
  );
}
