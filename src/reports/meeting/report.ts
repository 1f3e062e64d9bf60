import { describeChange } from "../../contract/folder_words.ts";
import { describeProject } from "../../contract/project_words.ts";
import { someSecretsWithheld } from "../../contract/secrets_withheld.ts";
import { plural } from "../../lib/format.ts";
import { quoted } from "../../lib/text.ts";
import { nameOf } from "../../rules/core/proceeding.ts";
import { earlierSessions, latestSession, type Session } from "../../rules/meeting/sessions.ts";
import { composesReport, draftOf, examines, type Meeting } from "../../rules/meeting/state.ts";
import { CLOSE_REASONS, VERDICTS } from "../../rules/meeting/verdict.ts";
import { coverageOf } from "../../rules/review/coverage.ts";
import { answersToOwner, unexaminedOf } from "../../rules/review/report.ts";
import type { Verdict } from "../../rules/meeting/verdict_types.ts";
import { checksRun } from "../../rules/review/review_checks.ts";
import { lists, type Outcome, type WholeReport } from "../report.ts";
import { seatLine, usageLine } from "../usage.ts";
import { coverageLine, findingsSection, setAsideLines } from "./findings.ts";
import {
  checkLine,
  dissentLine,
  entrySection,
  positionLine,
  questionLine,
  uncountedLine,
} from "./transcript.ts";

function tally({ votes, missingBallots }: Verdict): string {
  const counts = Object.entries({ ...votes, missing: missingBallots }).filter(([, count]) => count);
  return counts.map(([vote, count]) => `${count} ${vote}`).join(", ") || "no ballots";
}

function workspaceLines({ workspace, settings, work }: Meeting): (string | null)[] {
  if (!workspace) return [];
  const { path, origin, head, dirty } = workspace;
  return [
    `${path} (${settings.level})${origin ? `, from ${origin}` : ""}`,
    head && `At commit ${head}${dirty ? ", with uncommitted work" : ""}`,
    workspace.change && `Under review: ${describeChange(workspace)}`,
    ...describeProject(workspace),
    work &&
    `Candidate ${work.commit.id} on ${work.commit.branch}: ${
      work.fate === "open" ? "not applied" : work.fate
    }`,
  ];
}

function outcomeOf(meeting: Meeting, session: Session): Outcome {
  const { verdict, candidate, spent, digest } = session;
  const isLatest = session.session === meeting.session;
  const { exit } = VERDICTS[verdict.code];
  const draft = draftOf(meeting, candidate);
  const votes = candidate?.stale ? "set aside, and to be written again" : tally(verdict);
  const diff = isLatest && examines(meeting) ? meeting.workspace?.change?.diff : undefined;
  // Moot's own report only lists the findings, which follow in full.
  const composed = composesReport(meeting) && !draft;
  const outcome = meeting.outcomes?.[session.session];
  return {
    heading: verdict.label,
    tone: exit === 0 ? "good" : exit <= 3 ? "bad" : "warn",
    exit,
    standfirst: [
      isLatest && meeting.status !== "complete" && `Status: ${meeting.status}.`,
      ...verdict.gaps,
      draft &&
      `Candidate ${draft.version}, by ${
        nameOf(meeting, draft.by)
      }: ${votes}. The drafter does not vote.`,
      verdict.divided && `What divided them: ${quoted(verdict.divided)}`,
      verdict.stopReason && verdict.stopReason !== "examined" &&
      CLOSE_REASONS[verdict.stopReason] +
        (isLatest && verdict.stopReason !== "consent"
          ? ` It ran for ${plural(meeting.floor.cycles, "cycle")}.`
          : ""),
      diff && coverageLine(coverageOf(meeting, diff)),
      verdict.verification,
      ...verdict.labels,
      outcome !== undefined && `It turned out ${outcome ? "right" : "wrong"}.`,
    ].filter((line): line is string => !!line),
    answer: composed ? isLatest && answersToOwner(meeting).join("\n\n") || null : session.answer,
    sections: findingsSection(meeting, session.findings).concat(lists({
      set_aside: setAsideLines(session.findings),
      not_examined: (isLatest ? unexaminedOf(meeting) : draft?.unexamined ?? []).map(quoted),
      checks: (isLatest ? checksRun(meeting) : candidate?.checks ?? []).map(checkLine),
      dissent: verdict.dissent.map((dissent) => dissentLine(meeting, dissent)),
      questions: verdict.questions.map((question) => questionLine(meeting, question)),
      not_counted: verdict.uncounted.map((words) => uncountedLine(meeting, words)),
      opening_positions: verdict.positions.map((position) => positionLine(meeting, position)),
      not_read_in_full: verdict.unread,
      secrets_withheld: someSecretsWithheld({ ...meeting, documents: session.documents }),
      workspace: isLatest ? workspaceLines(meeting) : [],
    })),
    usage: usageLine(spent),
    question: meeting.earlier.length
      ? { heading: `Question ${session.session} of ${meeting.session}`, text: session.question }
      : null,
    digest,
  };
}

export function meetingReport(meeting: Meeting): WholeReport {
  const { drafter } = meeting.settings;
  return {
    ...outcomeOf(meeting, latestSession(meeting)),
    earlier: earlierSessions(meeting).map((session) => outcomeOf(meeting, session)),
    record: [
      { heading: "Brief", prose: meeting.brief },
      ...lists({
        members: meeting.seats.map((seat) =>
          `Member ${seat.id}${seat.id === drafter ? ", the drafter," : ""} is ${seatLine(seat)}`
        ),
        earlier_sessions: meeting.earlier.map(({ session, verdict, candidate, digest }) =>
          `Session ${session}: ${verdict.label}, on ${candidate?.entry} (${
            tally(verdict)
          }). Digest ${digest}`
        ),
        objections: meeting.objections.map((
          { id, by, entry, claim, condition, status, closedIn, labels },
        ) =>
          `${id}, by ${nameOf(meeting, by)}, to ${entry}: ${quoted(claim)} Condition: ${
            condition ? quoted(condition) : "none."
          } ` +
          `(${[closedIn ? `${status} in ${closedIn}` : status, ...labels].join("; ")})`
        ),
      }),
      ...meeting.entries.map((entry) => entrySection(meeting, entry)),
    ],
  };
}
