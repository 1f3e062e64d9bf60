// Entries as members read them. An entry's block never changes once it has been sent.
import { alias } from "../../rules/core/letters.ts";
import type { CheckResult } from "../../rules/core/workspace.ts";
import { type Citation, CITATION_LABELS, type Entry } from "../../rules/meeting/entries.ts";
import type { Evidence } from "../../rules/meeting/events.ts";
import { frame, lines } from "../markup.ts";
import { type Block, block } from "../materials.ts";
import { commandNote } from "./cited_commands.ts";
import { contributionNotes, quoteMark } from "../review/ledger_text.ts";

const SHORT_CHECK_OUTPUT = 1500;
const SHORTENED = "(Prose left out to fit your context.)";
const LEFT_POSITION = "Has left the position of its opening.";
const LEFT_OUT = "(Left out to fit your context.)";

const field = (name: string, ...values: string[]): string =>
  values.some(Boolean) ? `${name}: ${values.join("; ")}` : "";

function citation({ role, entry, quote, status }: Citation): string {
  const verb = role === "answers" ? "Answers" : "Concedes to";
  return `${verb} ${entry} (${CITATION_LABELS[status]}): "${quote}"`;
}

const place = (evidence: Evidence): string =>
  `${quoteMark(evidence.name, evidence)}: "${evidence.quote}"`;

function check({ command, exitCode, output }: CheckResult, short: boolean): string {
  const status = exitCode === null ? "did not finish" : `exit ${exitCode}`;
  const cut = short && output.length > SHORT_CHECK_OUTPUT;
  return `$ ${command} (${status})\n${cut ? `…${output.slice(-SHORT_CHECK_OUTPUT)}` : output}`;
}

function fieldsOf(entry: Entry, short: boolean): string[] {
  switch (entry.kind) {
    case "opening":
      return [
        field("Position", entry.position),
        field("Assumptions", ...entry.assumptions),
        field("Main risk", entry.risk),
        field("Criteria", ...entry.criteria),
      ];
    case "floor": {
      const objected = entry.citations.filter(({ role }) => role === "objects");
      return [
        field(
          "Stance",
          (entry.stance ?? "") + (entry.uncited ? " (it agreed without citing why)" : ""),
        ),
        entry.holds === false ? LEFT_POSITION : "",
        ...entry.citations.filter(({ role }) => role !== "objects").map(citation),
        ...entry.objections.map(({ id, entry, claim, condition }, index) =>
          `Objection ${id} to ${entry} (${CITATION_LABELS[objected[index].status]}): "${claim}" ` +
          `Condition: ${condition || "none given"}`
        ),
        ...entry.evidence.map((each) => `Evidence from ${place(each)}`),
        field("Resolves", ...entry.resolved),
        field("Would settle it", entry.settle),
        field("Needs", entry.needs),
      ];
    }
    case "division":
      return [field("The drafter found the council divided on", entry.point)];
    case "draft":
      return [
        entry.contribution ? "" : field("Unexamined", ...entry.unexamined),
        field("Resolves", ...entry.resolved),
      ];
    case "ballot":
      return [
        field("Vote", entry.vote),
        field("Needs", entry.needs),
        field("Reason", entry.reason === entry.text && !short ? "" : entry.reason),
        ...entry.objections.map(({ id, claim, condition }) =>
          `Objection ${id}: ${claim} Condition: ${condition || "none given"}`
        ),
      ];
    case "checks":
      return entry.results.map((result) => check(result, short));
    default:
      return [];
  }
}

/** An entry whole, shrunk to its structured fields, or only named. */
export type Extent = "whole" | "short" | "named";

/** A field takes one line, so that its words cannot pass for another field, or for a quote's mark. */
function notesOn(entry: Entry, short: boolean): string {
  const version = entry.kind === "draft" && `Candidate ${entry.version}, to be voted on as above.`;
  const fields = [
    ...fieldsOf(entry, short),
    ...entry.contribution ? contributionNotes(entry.contribution) : [],
  ]
    .map((field) => entry.kind === "checks" ? field : field.replace(/\s+/g, " "));
  const commands = entry.commands?.map((cited) => commandNote(cited, !short)) ?? [];
  return lines(version, ...fields, ...commands);
}

function render(entry: Entry, extent: Extent): Block {
  const by = entry.by === "owner" ? "Owner" : entry.by === "moot" ? "Moot" : alias(entry.by);
  const attributes = { id: entry.id, by, kind: entry.kind };
  if (extent === "named") return block(frame("entry", attributes, LEFT_OUT));
  const short = extent === "short";
  return block(
    frame("entry", attributes, short && entry.text ? SHORTENED : entry.text, notesOn(entry, short)),
  );
}

const rendered = new WeakMap<Entry, Partial<Record<Extent, Block>>>();

export function entryBlock(entry: Entry, extent: Extent = "whole"): Block {
  const blocks = rendered.get(entry) ?? {};
  rendered.set(entry, blocks);
  return blocks[extent] ??= render(entry, extent);
}
