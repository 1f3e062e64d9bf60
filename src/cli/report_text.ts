// A result as the terminal shows it.
import type { Outcome, WholeReport } from "../reports/report.ts";
import { type Layout, layoutOf, setApart } from "./layout.ts";
import { bold, dim, TONES } from "./terminal.ts";

function outcomeText(outcome: Outcome, layout: Layout): string {
  const prose = (text?: string | null) => text && setApart(text, layout);
  const hanging = (text: string) => layout.linesOf(text).join("\n  ");
  const { question, heading, tone, standfirst, answer, sections, usage, digest } = outcome;
  return [
    question && `${bold(question.heading)}\n${prose(question.text)}`,
    [bold(TONES[tone](hanging(heading))), ...standfirst.map(hanging)].join("\n"),
    prose(answer),
    ...sections.map((section) =>
      [
        bold(section.heading),
        prose(section.prose),
        ...(section.items ?? []).map((item) => `- ${hanging(item)}`),
      ].filter(Boolean).join("\n")
    ),
    dim(`${usage}\nDigest ${digest}`),
  ].filter(Boolean).join("\n\n");
}

/** `advice` ends it: the address, and what to do next. */
export async function reportText(report: WholeReport, advice: string[]): Promise<string> {
  const layout = await layoutOf(Deno.stdout);
  const outcomes = [...report.earlier, report].map((outcome) => outcomeText(outcome, layout));
  return `${outcomes.join("\n\n")}\n${dim(advice.join("\n"))}`;
}
