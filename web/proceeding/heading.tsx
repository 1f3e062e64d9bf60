import type { ComponentChildren } from "preact";
import type { Summary } from "../../src/contract/history_responses.ts";
import type { BaseProceeding } from "../../src/rules/core/proceeding.ts";
import { MeetingDocuments } from "../documents/meeting_documents.tsx";
import { ArchivedNotice, Organiser } from "../history/organise_menu.tsx";
import { dateTime, useTitle } from "../ui/index.ts";
import { ExportMenu } from "./export_menu.tsx";

interface Props {
  proceeding: BaseProceeding;
  /** Such as "Jury". */
  kind: string;
  review?: boolean;
  title: string;
  summary?: Summary;
  children: ComponentChildren;
}

export function Heading({ proceeding, kind, review, title, summary, children }: Props) {
  const { id, createdAt } = proceeding;
  useTitle(title);
  return (
    <header class="proceeding-heading stack">
      <div class="row">
        <p class="eyebrow grow">{kind} of {dateTime(createdAt)}</p>
        <ExportMenu id={id} review={review} decides={proceeding.procedure !== "eval"} />
        {summary && <Organiser summary={summary} label="Organise" />}
      </div>
      <h1 dir="auto">{title}</h1>
      {children}
      <MeetingDocuments id={id} meeting={proceeding} />
      {summary?.archived && <ArchivedNotice id={id} />}
    </header>
  );
}
