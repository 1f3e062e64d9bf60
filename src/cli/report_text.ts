// A result as the terminal shows it.
import type { Outcome, ReportSection, WholeReport } from "../reports/report.ts";
import { type Layout, layoutOf, setApart } from "./layout.ts";
import { bold, dim, TONES } from "./terminal.ts";

/** A failed assertion starts with what failed, and a test runner ends with it. An export has the rest. */
const OUTPUT_LINES = { first: 7, last: 9 };
const STACK_FRAME = /^\s+at .*:\d+\)?$/;

function endsOf(output: string): string {
  const { first, last } = OUTPUT_LINES;
  const lines = output.split("\n").filter((line) => line.trim() && !STACK_FRAME.test(line));
  if (lines.length <= first + last + 1) return lines.join("\n");
  return [...lines.slice(0, first), "…", ...lines.slice(-last)].join("\n");
}

function outcomeText(outcome: Outcome, layout: Layout): string {
  const prose = (text?: string | null) => text && setApart(text, layout);
  const hanging = (text: string) => layout.linesOf(text).join("\n  ");
  const sectionText = (section: ReportSection): string =>
    [
      bold(hanging(section.heading)),
      prose(section.prose),
      ...(section.items ?? []).map((item) => `- ${hanging(item)}`),
      ...(section.verbatim ?? []).map((output) => prose(endsOf(output))),
      section.parts?.map(sectionText).join("\n\n"),
    ].filter(Boolean).join("\n");
  const { question, heading, tone, standfirst, answer, sections, usage, digest } = outcome;
  return [
    question && `${bold(question.heading)}\n${prose(question.text)}`,
    [bold(TONES[tone](hanging(heading))), ...standfirst.map(hanging)].join("\n"),
    prose(answer),
    ...sections.map(sectionText),
    dim(`${usage}\nDigest ${digest}`),
  ].filter(Boolean).join("\n\n");
}

/** `advice` ends it: the address, and what to do next. */
export async function reportText(report: WholeReport, advice: string[]): Promise<string> {
  const layout = await layoutOf(Deno.stdout);
  const outcomes = [...report.earlier, report].map((outcome) => outcomeText(outcome, layout));
  return `${outcomes.join("\n\n")}\n${dim(advice.join("\n"))}`;
}
