// A stopped meeting or jury as the assistant's message.
import { oneLine } from "../../lib/text.ts";
import { markdownSection } from "../../reports/markdown.ts";
import { reportOf } from "../../reports/reports.ts";
import { knownCost } from "../../rules/core/spending.ts";
import { juryVerdict } from "../../rules/jury/tally.ts";
import { outlineOf, type Proceeding } from "../../rules/procedures.ts";
import { ChatFailure } from "./failure.ts";

export interface ChatAnswer {
  content: string;
  usage: object;
  /** For programs, which should not have to read the verdict out of the text. */
  moot: object;
}

/** These lists qualify nothing, and are left to the record. */
const BACKGROUND = ["opening_positions", "for", "changed_minds"];

function failureOf({ id, status, haltReason }: Proceeding, caveats: string[]): ChatFailure {
  const cause = oneLine(haltReason ?? caveats.join(" "));
  const message = `The council gave no answer. ${cause} See \`moot show ${id}\`.`;
  if (status === "interrupted") return new ChatFailure(503, "interrupted", message);
  if (status === "failed" || status === "complete") {
    return new ChatFailure(502, "members_failed", message);
  }
  return new ChatFailure(400, status, message);
}

export function chatAnswerOf(state: Proceeding): ChatAnswer | ChatFailure {
  const { heading, exit, standfirst, answer, sections, digest } = reportOf(state);
  const isJury = state.procedure === "jury";
  const hasResult = isJury ? juryVerdict(state).tally : answer;
  if (!hasResult || state.status === "interrupted") return failureOf(state, standfirst);

  const title = isJury ? `Jury. ${heading}` : `Not approved: ${heading}`;
  const notes = [
    ...isJury || exit ? [{ heading: title, items: standfirst }] : [],
    ...sections.filter(({ key = "" }) => !BACKGROUND.includes(key)),
  ].flatMap((section) => markdownSection(section, "###")).filter(Boolean).join("\n\n");
  const { id, spent } = state;
  return {
    // Moot's words go first, where nothing in the answer can hide them.
    content: [notes, answer].filter(Boolean).join("\n\n---\n\n"),
    usage: {
      prompt_tokens: spent.input,
      completion_tokens: spent.output,
      total_tokens: spent.input + spent.output,
      prompt_tokens_details: { cached_tokens: spent.cachedInput },
    },
    moot: {
      id,
      verdict: outlineOf(state).verdict?.code ?? "incomplete",
      exit,
      caveats: standfirst,
      cost: knownCost(spent),
      digest,
    },
  };
}
