// The report of a review that has no drafter. It holds nothing that the ledger does not.
import { oneLine, quoted } from "../../lib/text.ts";
import { nameOf } from "../core/proceeding.ts";
import { draftOf, type Meeting } from "../meeting/state.ts";
import { findingsHeadline, findingsOf, type ListedFinding } from "./findings.ts";
import { pathAndLine } from "./path_and_line.ts";

/** What members said, in this session, that they had not read or could not check. */
export function unexaminedOf(meeting: Meeting): string[] {
  const said = meeting.entries.filter(({ session }) => session === meeting.session)
    .flatMap(({ contribution }) => contribution?.unexamined ?? []);
  return [...new Set([...said, ...draftOf(meeting)?.unexamined ?? []])];
}

function itemOf(finding: ListedFinding): string {
  const { id, title, severity, status, why, fix, since } = finding;
  return [
    `- **${id}** (${severity}, ${status}${since ? `, ${since}` : ""}) ${pathAndLine(finding)}: ${
      quoted(title)
    }`,
    why && `  - Why: ${quoted(why)}`,
    fix && `  - Fix: ${quoted(fix)}`,
  ].filter(Boolean).join("\n");
}

/** Each member's first words after the owner's last message. */
export function answersToOwner(meeting: Meeting): string[] {
  const asked = meeting.entries.findLastIndex(({ kind }) => kind === "owner");
  const since = asked < 0 ? [] : meeting.entries.slice(asked)
    .filter(({ kind, text }) => text && (kind === "opening" || kind === "floor"));
  return [...Map.groupBy(since, ({ by }) => by)].map(([seat, [{ text }]]) =>
    `${oneLine(nameOf(meeting, seat))} answered you:\n\n${text.replace(/^/gm, "> ")}`
  );
}

export function composedReport(meeting: Meeting, whole: boolean): string {
  const { findings, setAside } = findingsOf(meeting);
  const aside = setAside.map(({ id, status }) => `${id} (${status})`).join(", ");
  return [
    `${findingsHeadline({ findings })}${whole ? "" : " so far: the review is incomplete"}.`,
    findings.map(itemOf).join("\n"),
    aside && `Set aside: ${aside}.`,
    ...answersToOwner(meeting),
  ].filter(Boolean).join("\n\n");
}
