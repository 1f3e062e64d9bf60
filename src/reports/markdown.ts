// A report as Markdown. Nothing that a member wrote can load an image, run as HTML or pose as Moot.
import MarkdownIt, { type Env } from "markdown-it";
import type { Outcome, ReportSection, WholeReport } from "./report.ts";

/** Reads text as the most permissive viewer would. */
const permissive = new MarkdownIt({ html: true });
permissive.validateLink = () => true;

/** The parser skips what is nested very deep, which another viewer may yet render. */
const MAX_NESTING = 20;

const plain = (text: string): string =>
  text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&~|]|^[#+-]|(?<=^\d+)[.)]/g, "\\$&");

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

const quote = (text: string): string =>
  text.split(/\r\n?|\n/).map((line) => `> ${line}`.trimEnd()).join("\n");

/** Prose keeps its formatting, unless it holds something active: then it is shown verbatim. */
function quoted(prose: string): string {
  const environment: Env = {};
  const tokens = permissive.parse(quote(prose), environment).flatMap((
    token,
  ) => [token, ...token.children ?? []]);
  const active = environment.references ||
    tokens.some((token) =>
      /^(html_|image)/.test(token.type) || token.level > MAX_NESTING ||
      (token.type === "text" && token.content.includes("![")) ||
      (token.type === "link_open" && !/^(https?:|mailto:|[^:]*$)/i.test(`${token.attrGet("href")}`))
    );
  return quote(active ? fenced(prose) : prose);
}

function section(each: ReportSection, level: string): string[] {
  const { heading, prose, items, verbatim, parts = [] } = each;
  return [
    `${level} ${plain(heading)}`,
    prose ? quoted(prose) : "",
    (items ?? []).map((item) => `- ${plain(item)}`).join("\n"),
    ...(verbatim ?? []).map(fenced),
    ...parts.flatMap((part) => section(part, `${level}#`)),
  ];
}

function outcome(each: Outcome): string[] {
  const { question, heading, standfirst, answer, sections, usage, digest } = each;
  const level = question ? "###" : "##";
  return [
    ...question ? section({ heading: question.heading, prose: question.text }, "##") : [],
    ...section({ heading, items: standfirst }, level),
    answer ? quoted(answer) : "",
    ...sections.flatMap((part) => section(part, `${level}#`)),
    plain(usage),
    `Digest: \`${digest}\``,
  ];
}

export function toMarkdown(report: WholeReport, title: string): string {
  return [
    `# ${plain(title)}`,
    ...[...report.earlier, report].flatMap(outcome),
    "## The record",
    ...report.record.flatMap((each) => section(each, "###")),
  ].filter(Boolean).join("\n\n") + "\n";
}
