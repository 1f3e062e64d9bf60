import { useEffect, useRef } from "preact/hooks";
import { nameOf } from "../../src/rules/core/proceeding.ts";
import type { Entry } from "../../src/rules/meeting/entries.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import { verdictOf } from "../../src/rules/meeting/verdict.ts";
import { STATUS_LOOKS } from "../proceeding/looks.tsx";
import { announce } from "../ui/index.ts";
import { lookOf } from "./entry_looks.ts";

/** Tells screen readers what each step came to. Streamed words would drown that out. */
export function useAnnouncements(meeting: Meeting): void {
  const told = useRef(meeting);
  useEffect(() => {
    const entries = meeting.entries.slice(told.current.entries.length);
    const news = entries.map((entry) => entryNews(meeting, entry));
    if (meeting.status !== told.current.status) news.push(statusNews(meeting));
    told.current = meeting;
    if (news.length) announce(news.join(" "));
  }, [meeting]);
}

function entryNews(meeting: Meeting, entry: Entry): string {
  if (entry.kind === "notice") return entry.text;
  return `${entry.id}: ${nameOf(meeting, entry.by)} ${lookOf(entry).label.toLowerCase()}.`;
}

function statusNews(meeting: Meeting): string {
  if (meeting.status === "complete") return `Verdict: ${verdictOf(meeting).label}.`;
  return `${STATUS_LOOKS[meeting.status].label}.`;
}
