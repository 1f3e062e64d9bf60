// Entries as the owner reads them, with real names.
import { quoted, quotedUnlessPlain } from "../../lib/text.ts";
import { commandOutcome } from "../../rules/core/command_words.ts";
import { nameOf } from "../../rules/core/proceeding.ts";
import type { CheckResult } from "../../rules/core/workspace.ts";
import {
  type Citation,
  CITATION_LABELS,
  type Entry,
  entryLabels,
} from "../../rules/meeting/entries.ts";
import { describeHolding } from "../../rules/meeting/positions.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import type {
  Dissent,
  OwnerQuestion,
  Position,
  Uncounted,
} from "../../rules/meeting/verdict_types.ts";
import type { CodeQuote, RaisedFinding } from "../../rules/review/events.ts";
import type { ReportSection } from "../report.ts";
import { pathAndLine } from "../../rules/review/path_and_line.ts";

const VERBS = { answers: "Answers", concedes: "Concedes to", objects: "Objects to" };

const citationLine = ({ role, entry, quote, status }: Citation): string =>
  `${VERBS[role]} ${entry ? quotedUnlessPlain(entry) : "nothing"} (${CITATION_LABELS[status]}): ${
    quoted(quote)
  }`;

function placeLine(code: CodeQuote): string {
  const { line, found } = code;
  const moved = found.evidence === "moved" && line ? ` from line ${line}` : "";
  return `${pathAndLine(code)} (${found.evidence}${moved}${
    found.deleted ? ", a deleted line" : ""
  })`;
}

export const findingLine = (finding: Omit<RaisedFinding, "proof">): string =>
  `${finding.severity}: ${quoted(finding.title)}, at ${placeLine(finding)}: ` +
  quoted(finding.quote);

export function dissentLine(
  meeting: Meeting,
  { seat, objection, text, condition }: Dissent,
): string {
  const what = objection ? `objects (${objection}): ${quoted(text)}` : `disagrees: ${quoted(text)}`;
  return `${nameOf(meeting, seat)} ${what}${
    condition ? ` To resolve it: ${quoted(condition)}` : ""
  }`;
}

export const positionLine = (meeting: Meeting, position: Position): string =>
  `${nameOf(meeting, position.seat)} (${describeHolding(position)}): ${quoted(position.text)}`;

export const questionLine = (meeting: Meeting, { seat, text }: OwnerQuestion): string =>
  `${nameOf(meeting, seat)} asks: ${quoted(text)}`;

export const uncountedLine = (meeting: Meeting, { seat, entry, text }: Uncounted): string =>
  `${nameOf(meeting, seat)}, in ${entry}: ${quoted(text)}`;

export function checkLine({ command, exitCode }: CheckResult): string {
  const outcome = exitCode === null
    ? "did not finish"
    : exitCode
    ? `failed with exit ${exitCode}`
    : "passed";
  return `${quoted(command)}: ${outcome}`;
}

/** The entry's kind, with its stance or vote. */
export function entryTitle(entry: Entry): string {
  if (entry.part) return `${entry.kind === "failure" ? "failed " : ""}part ${entry.part.number}`;
  switch (entry.kind) {
    case "floor":
      return `cycle ${entry.cycle}, ${entry.stance ?? "examination"}`;
    case "division":
      return "divided";
    case "draft":
      return `candidate ${entry.version}`;
    case "checks":
      return `checks on ${entry.version ? `candidate ${entry.version}` : "the reviewed code"}`;
    case "ballot":
      return `${entry.vote} (candidate ${entry.version})`;
    case "failure":
      return `failed ${entry.step === "floor" ? "turn" : entry.step}`;
    case "owner":
      return "message";
    default:
      return entry.kind;
  }
}

/** What the rules made of an entry. */
export function entryOutcome(entry: Entry): string[] {
  const some = (label: string, ids: string[]) => ids.length ? [`${label} ${ids.join(", ")}`] : [];
  const raised = "objections" in entry ? entry.objections.map(({ id }) => id) : [];
  const made = entry.contribution;
  const rejected = entry.kind === "floor" &&
    entry.citations.some(({ status }) => status !== "verified");
  return [
    ...some("raises", raised),
    ...some("finds", made?.raised.map(({ id }) => id) ?? []),
    ...some("rules on", made?.rulings.map(({ finding, ruling }) => `${finding} (${ruling})`) ?? []),
    ...some("mends", made?.mended ?? []),
    ...some("withdraws", made?.withdrawn ?? []),
    ...some("resolves", "resolved" in entry ? entry.resolved : []),
    ...some("withdraws", "withdrawn" in entry ? entry.withdrawn : []),
    ...rejected ? ["a quote was rejected"] : [],
    ...entryLabels(entry),
  ];
}

function fieldLines(entry: Entry): (string | false | null)[] {
  const field = (label: string, text: string) => text && `${label}: ${quoted(text)}`;
  switch (entry.kind) {
    case "opening":
      return [
        field("Position", entry.position),
        field("Assumptions", entry.assumptions.join("; ")),
        field("Main risk", entry.risk),
        field("Criteria", entry.criteria.join("; ")),
      ];
    case "floor":
      return [
        ...entry.citations.map(citationLine),
        ...entry.objections.map(({ id, condition }) => field(`Condition for ${id}`, condition)),
        ...entry.evidence.map((each) =>
          `Quotes ${placeLine({ ...each, file: each.name })}: ${quoted(each.quote)}`
        ),
        field("Would settle it", entry.settle),
        field("Needs", entry.needs),
      ];
    case "division":
      return [field("Point at issue", entry.point)];
    case "draft":
      return [
        ...entry.contribution ? [] : entry.findings.map(findingLine),
        entry.commit && `Commit ${entry.commit.id} on ${entry.commit.branch}`,
      ];
    case "ballot":
      return [
        ...entry.citations.map(citationLine),
        entry.reason !== entry.text && field("Reason", entry.reason),
        field("Needs", entry.needs),
        ...entry.objections.map(({ id, claim, condition }) =>
          `${id}: ${quoted(claim)} ${field("Condition", condition)}`
        ),
      ];
    case "checks":
      return entry.results.map(checkLine);
    case "failure":
      return [entry.error];
    default:
      return [];
  }
}

export function entrySection(meeting: Meeting, entry: Entry): ReportSection {
  const session = meeting.session > 1 ? `session ${entry.session}, ` : "";
  const outcome = entryOutcome(entry).join("; ");
  const { commands = [] } = entry;
  const ran = commands.flatMap(({ command, run }) => run ? [{ command, output: run.output }] : []);
  const items = [
    ...fieldLines(entry),
    ...commands.map((cited) =>
      `Cites a command (${commandOutcome(cited)}): ${quoted(cited.command)}`
    ),
    ...entry.contribution?.raised.map(({ id, title }) => `${id}: ${quoted(title)}`) ?? [],
    ...entry.contribution?.rulings.map(({ finding, reason }) =>
      `On ${finding}: ${quoted(reason)}`
    ) ?? [],
    outcome && `On the record: ${outcome}`,
    ...entry.setAside.flatMap(({ text, reason, citations }) => [
      `An earlier reply was set aside. ${reason} It said: ${quoted(text)}`,
      ...citations.map(citationLine),
    ]),
    ...entry.activity.map(({ tool, detail, failed }) =>
      `Used ${quotedUnlessPlain(tool)}: ${quoted(detail)}${failed ? " (failed)" : ""}`
    ),
    ...entry.sources.map(({ url, title, date }) =>
      `Source: ${quoted([title, date, url].filter(Boolean).join(", "))}`
    ),
  ];
  return {
    heading: `${entry.id} · ${nameOf(meeting, entry.by)} · ${session}${entryTitle(entry)}`,
    anchor: entry.id,
    prose: entry.text,
    items: items.filter((item): item is string => !!item),
    verbatim: (entry.kind === "checks" ? entry.results : ran)
      .map(({ command, output }) => `$ ${command}\n${output}`),
  };
}
