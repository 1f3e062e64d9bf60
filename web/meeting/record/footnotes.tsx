// The notes under an entry: its author's tool use and sources, and replies that did not count.
import type { Activity, Source } from "../../../src/rules/core/call.ts";
import type { Entry } from "../../../src/rules/meeting/entries.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { Badge, Disclosure, plural } from "../../ui/index.ts";
import { ExternalLink, Markdown } from "../../ui/markdown.tsx";
import { Quote } from "./quotes.tsx";

export function ActivityList({ activity }: { activity: Activity[] }) {
  return (
    <ol class="activity plain">
      {activity.map(({ tool, detail, failed }, index) => (
        <li key={index}>
          <b>{tool}</b> {detail} {failed && <Badge tone="bad">failed</Badge>}
        </li>
      ))}
    </ol>
  );
}

const hostOf = (url: string): string => URL.parse(url)?.hostname.replace(/^www\./, "") || url;

function Sources({ sources }: { sources: Source[] }) {
  const distinct = [...new Map(sources.map((source) => [source.url, source])).values()];
  const hosts = new Set(distinct.map(({ url }) => hostOf(url)));
  return (
    <Disclosure summary={plural(distinct.length, "source")} detail={[...hosts].join(", ")}>
      <ol class="sources">
        {distinct.map(({ url, title, date }) => (
          <li key={url}>
            <ExternalLink href={url}>{title || url}</ExternalLink>{" "}
            <span class="muted">{hostOf(url)}{date && `, ${date}`}</span>
          </li>
        ))}
      </ol>
      <p class="hint">Returned by the member’s search tool. Moot has not opened these pages.</p>
    </Disclosure>
  );
}

export function Footnotes({ meeting, entry }: { meeting: Meeting; entry: Entry }) {
  const { sources, activity, setAside, unread } = entry;
  return (
    <div class="footnotes stack">
      {setAside.map(({ text, reason, citations }, index) => (
        <div key={index} class="stack tight">
          <Disclosure summary="An earlier reply was set aside">
            <p class="muted">{reason}</p>
            <Markdown text={text} />
          </Disclosure>
          {citations.filter(({ status }) => status !== "verified").map((citation, index) => (
            <Quote key={index} meeting={meeting} citation={citation} />
          ))}
        </div>
      ))}
      {sources.length > 0 && <Sources sources={sources} />}
      {activity.length > 0 && (
        <Disclosure
          summary={plural(activity.length, "tool use")}
          detail={[...new Set(activity.map(({ tool }) => tool))].join(", ")}
        >
          <ActivityList activity={activity} />
        </Disclosure>
      )}
      {unread.map((what) => <p key={what} class="hint">Not shown whole: {what}</p>)}
    </div>
  );
}
