// The ledger as members read it. It changes from turn to turn, so it follows the cached entries.
import { plural } from "../../lib/format.ts";
import { withoutMiddle } from "../../lib/text.ts";
import { alias } from "../../rules/core/letters.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { StepName } from "../../rules/meeting/events.ts";
import { type Meeting, visibleEntries } from "../../rules/meeting/state.ts";
import { askedOf, openFindings } from "../../rules/review/duties.ts";
import type { CodeQuote, Proof, ProofResult } from "../../rules/review/events.ts";
import { findingsOf } from "../../rules/review/findings.ts";
import type { Contribution, GivenRuling, KeptFinding } from "../../rules/review/ledger.ts";
import {
  charactersOf,
  FINDINGS_IN_A_TURN,
  ledgerRoom,
  passageRoom,
} from "../../rules/review/ledger_room.ts";
import { frame, lines } from "../markup.ts";
import { commandNote } from "../meeting/cited_commands.ts";
import { dismissalsOf } from "../../rules/review/dismissals.ts";

/** A member's words take one line, so that they cannot pass for a mark of Moot's. */
const flat = (text: string): string => text.replace(/\s+/g, " ");

const indented = (text: string, most: number): string =>
  withoutMiddle(text.trimEnd(), most).replace(/^/gm, "    ");

/** Where a quote was said to be, and what Moot found there. */
export function quoteMark(name: string, { line, found }: Omit<CodeQuote, "file">): string {
  const mark = found.evidence === "moved" ? `moved: it is at line ${found.line}` : found.evidence;
  const side = found.deleted ? "; the change deleted it" : "";
  return `${name}${line ? `:${line}` : ""} (${mark}${side})`;
}

const proofText = ({ files, command }: Proof, most: number): string =>
  lines(
    ...files.map(({ path, content }) => `Proof file ${flat(path)}:\n${indented(content, most)}`),
    `Proof command:\n${indented(command, most)}`,
  );

function proofOutcome(result: ProofResult, most: number): string {
  const { exitCode, baseExitCode, output, notRun, notCounted, doubt } = result;
  if (notRun) return `The proof was not run. ${flat(notRun)}`;
  const exit = (code: number | null) => code === null ? "no result" : `exit ${code}`;
  return lines(
    `The proof was run. On this code: ${exit(exitCode)}. Without the change: ${
      exit(baseExitCode)
    }.`,
    notCounted && `It is not counted. ${notCounted}`,
    doubt,
    output && `Its output on this code:\n${indented(output, most)}`,
  );
}

function rulingLine(given: GivenRuling): string {
  const { by, ruling, of, severity, reason, evidence, commands = [] } = given;
  // Their output is in the ruling's entry, which is cached.
  const cited = commands.map((each) => ` ${commandNote(each, false)}`);
  const quotes = evidence.map((each) =>
    ` Evidence from ${quoteMark(each.file, each)}: "${each.quote}"`
  );
  return flat(
    `${alias(by)} ruled ${ruling}${of ? ` of ${of}` : ""}${
      severity ? ` (${severity})` : ""
    }: "${reason}"${[...quotes, ...cited].join("")}`,
  );
}

function findingFrame(
  kept: KeptFinding,
  standing: string | undefined,
  brief: boolean,
  most: number,
): string {
  const { id, by, raised, proved, rulings, answer, closed, foundNow } = kept;
  const attributes = { id, by: by === "moot" ? "an earlier member" : alias(by) };
  if (closed) {
    return frame("finding", attributes, flat(raised.title), `Set aside: ${closed.status}.`);
  }
  const found = foundNow ?? raised.found;
  const place = `Quoted from ${flat(quoteMark(raised.file, { ...raised, found }))}`;
  if (brief) return frame("finding", attributes, flat(raised.title), lines(place, standing));
  const body = lines(
    flat(raised.title),
    `Severity: ${raised.severity}`,
    `Quote:\n${indented(raised.quote, most)}`,
    raised.why && `Why: ${flat(withoutMiddle(raised.why, most))}`,
    raised.fix && `Fix: ${flat(withoutMiddle(raised.fix, most))}`,
    raised.replacement && `In place of the quote:\n${indented(raised.replacement, most)}`,
    raised.proof && proofText(raised.proof, most),
  );
  const noted = lines(
    place,
    kept.earlier && found.excerpt &&
      `The code now, from line ${found.excerpt.firstLine}:\n${indented(found.excerpt.text, most)}`,
    kept.near?.length && `At or beside its code, the owner has dismissed: ${kept.near.join(", ")}`,
    proved && proofOutcome(proved, most),
    ...rulings.map(rulingLine),
    answer && `Its finder answered: "${flat(answer)}"`,
    standing,
  );
  return frame("finding", attributes, body, noted);
}

/** Only those that an open finding stands at, and never to a searcher, whom they would sway. */
function dismissalFrames(meeting: Meeting, most: number): string[] {
  const near = new Set(openFindings(meeting.ledger).flatMap(({ near = [] }) => near));
  return dismissalsOf(meeting).filter(({ id }) => near.has(id)).map((dismissal) => {
    const { id, title, file, quote, why, reason } = dismissal;
    const body = lines(
      title && flat(title),
      `Quote from ${flat(file)}:\n${indented(quote, most)}`,
      why && `Why: ${flat(why)}`,
      `The owner's reason: ${flat(reason)}`,
    );
    return frame("finding", { id, by: "an earlier member" }, body, "Dismissed by the owner.");
  });
}

/** For those who write or judge the report, which must agree with the list. */
function standings(meeting: Meeting): Map<string, string> {
  const { findings, setAside } = findingsOf(meeting);
  return new Map([...findings, ...setAside].flatMap(({ id, status, severity, duplicates }) => [
    [id, `Status: ${status}, ${severity}.`] as const,
    ...duplicates.map((each) => [each.id, `Merged into ${id}.`] as const),
  ]));
}

/** Only what was said in entries that the step may see, so that searches and ballots stay blind. */
export function ledgerText(meeting: Meeting, step: StepName, seat: Seat): string {
  const seen = new Set(visibleEntries(meeting, step).map(({ id }) => id));
  const findings = meeting.ledger.findings.map((kept) => (
    { ...kept, rulings: kept.rulings.filter(({ entry }) => seen.has(entry)) }
  ));
  const visible = findings.filter(({ entry, earlier }) => earlier || seen.has(entry));
  const dismissed = step === "opening" ? [] : dismissalFrames(meeting, passageRoom(seat));
  const reports = step === "draft" || step === "ballot";
  const status = reports && standings({ ...meeting, ledger: { ...meeting.ledger, findings } });
  const framed = (kept: KeptFinding, brief: boolean) =>
    findingFrame(kept, status ? status.get(kept.id) : undefined, brief, passageRoom(seat));
  const characters = visible.reduce((sum, kept) => sum + charactersOf(kept, seat), 0);
  if (visible.length <= FINDINGS_IN_A_TURN && characters <= ledgerRoom(seat)) {
    return lines(...dismissed, ...visible.map((kept) => framed(kept, false)));
  }

  // A long ledger is given whole only where the member must act.
  const { rule, answer } = askedOf(meeting, seat.id);
  const due = new Set(visible.filter(({ id }) => rule.includes(id) || answer.includes(id)));
  const files = new Set([...due].map(({ raised }) => raised.file));
  // Duplicates are likeliest in the same files, so those are named first.
  const isNear = ({ raised }: KeptFinding) => Number(files.has(raised.file));
  let left = ledgerRoom(seat) * (due.size ? 1 / 2 : 1);
  const named = new Set(
    visible.filter((kept) => !due.has(kept)).sort((a, b) => isNear(b) - isNear(a))
      .filter((kept) => (left -= framed(kept, true).length) >= 0),
  );
  const shown = visible.filter((kept) => due.has(kept) || named.has(kept));
  return lines(
    ...dismissed,
    ...shown.map((kept) => framed(kept, named.has(kept))),
    shown.length < visible.length &&
      `Not shown: ${plural(visible.length - shown.length, "more finding")}.`,
  );
}

/** An entry's notes. They never change, and the findings' own frames have the rest. */
export function contributionNotes(made: Contribution): string[] {
  const listing = (name: string, items: string[]) =>
    items.length ? `${name}: ${items.join("; ")}` : "";
  return [
    listing("Raised", made.raised.map(({ id }) => id)),
    listing("Mended", made.mended),
    listing("Withdrew", made.withdrawn),
    listing("Ruled", made.rulings.map(({ finding, ruling }) => `${finding} ${ruling}`)),
    listing("Unexamined", made.unexamined),
  ];
}
