// A report as Markdown. Nothing that a member wrote can load an image, run as HTML or pose as Moot.
import MarkdownIt, { type Env, type Token } from "markdown-it";
import { LINE_BREAK_TAG } from "../lib/markdown_marks.ts";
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

const CODE_OR_TAG = /^ *```[^]*?^ *```|`[^`\n]+`|\\.|<(?!br ?\/?>|https?:)/gim;

function isActive({ type, level, content, attrs }: Token): boolean {
  if (type.startsWith("html_")) return content.replace(LINE_BREAK_TAG, "").trim() !== "";
  return type === "image" || level > MAX_NESTING || (type === "text" && content.includes("![")) ||
    (type === "link_open" && !/^(https?:|mailto:|[^:]*$)/i.test(`${attrs?.[0][1]}`));
}

function parsed(prose: string): { active: boolean; code: string } {
  const environment: Env = {};
  const tokens = permissive.parse(quote(prose), environment)
    .flatMap((token) => [token, ...token.children ?? []]);
  return {
    active: !!environment.references || tokens.some(isActive),
    code: tokens.filter(({ tag }) => tag === "code").map(({ content }) => content).join(),
  };
}

/** Prose keeps its formatting, with HTML as text. If anything stays active, it is shown verbatim. */
function quoted(prose: string): string {
  const original = parsed(prose);
  if (!original.active) return quote(prose);
  const escaped = prose.replace(CODE_OR_TAG, (found) => found === "<" ? "&lt;" : found);
  const { active, code } = parsed(escaped);
  return quote(active || code !== original.code ? fenced(prose) : escaped);
}

export function markdownSection(each: ReportSection, level: string): string[] {
  const { heading, prose, items, verbatim, parts = [] } = each;
  return [
    `${level} ${plain(heading)}`,
    prose ? quoted(prose) : "",
    (items ?? []).map((item) => `- ${plain(item)}`).join("\n"),
    ...(verbatim ?? []).map(fenced),
    ...parts.flatMap((part) => markdownSection(part, `${level}#`)),
  ];
}

function outcome(each: Outcome): string[] {
  const { question, heading, standfirst, answer, sections, usage, digest } = each;
  const level = question ? "###" : "##";
  return [
    ...question ? markdownSection({ heading: question.heading, prose: question.text }, "##") : [],
    ...markdownSection({ heading, items: standfirst }, level),
    answer ? quoted(answer) : "",
    ...sections.flatMap((part) => markdownSection(part, `${level}#`)),
    plain(usage),
    `Digest: \`${digest}\``,
  ];
}

export function toMarkdown(report: WholeReport, title: string): string {
  return [
    `# ${plain(title)}`,
    ...[...report.earlier, report].flatMap(outcome),
    "## The record",
    ...report.record.flatMap((each) => markdownSection(each, "###")),
  ].filter(Boolean).join("\n\n") + "\n";
}
