// A report as one self-contained page, with no script and nothing to load.
import MarkdownIt from "markdown-it";
import style from "../../data/report.css" with { type: "text" };
import { LINE_BREAK_TAG } from "../lib/markdown_marks.ts";
import type { Outcome, ReportSection, WholeReport } from "./report.ts";

const markdown = new MarkdownIt({ html: false }).disable("image");
const escape = markdown.utils.escapeHtml;

// A member's headings must not pass for the page's own.
markdown.renderer.rules.heading_open = () => '<p class="heading">';
markdown.renderer.rules.heading_close = () => "</p>";

// The only way to break a line within a table's cell.
markdown.renderer.rules.text = (tokens, at) =>
  tokens[at].content.split(LINE_BREAK_TAG).map(escape).join("<br>");

const prose = (text?: string | null): string =>
  text ? `<blockquote>${markdown.render(text)}</blockquote>` : "";

/** An entry's id links to it. */
const linked = (text: string, anchors: Set<string | undefined>): string =>
  escape(text).replace(/\be\d+\b/g, (id) => anchors.has(id) ? `<a href="#${id}">${id}</a>` : id);

export function toHtml(report: WholeReport, title: string): string {
  const anchors = new Set(report.record.map(({ anchor }) => anchor));
  const list = (items: string[] = []) =>
    items.length
      ? `<ul>${items.map((item) => `<li>${linked(item, anchors)}</li>`).join("")}</ul>`
      : "";
  function section(each: ReportSection, level: number): string {
    const { heading, anchor, items, verbatim = [], parts = [] } = each;
    return [
      `<section${anchor ? ` id="${escape(anchor)}"` : ""}>`,
      `<h${level}>${escape(heading)}</h${level}>${prose(each.prose)}${list(items)}`,
      ...verbatim.map((text) => `<pre>${escape(text)}</pre>`),
      ...parts.map((part) => section(part, level + 1)),
      "</section>",
    ].join("");
  }
  const sections = (all: ReportSection[]) => all.map((each) => section(each, 3)).join("\n");
  const outcome = (each: Outcome) =>
    `${each.question ? `<h2>${escape(each.question.heading)}</h2>${prose(each.question.text)}` : ""}
<article class="${each.tone}">
<h2>${escape(each.heading)}</h2>
${list(each.standfirst)}${prose(each.answer)}${sections(each.sections)}
<footer>${escape(each.usage)}<br>Digest <code>${escape(each.digest)}</code></footer>
</article>`;
  return `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)} · Moot</title>
<style>${style}</style>
<main>
<h1>${escape(title)}</h1>
${[...report.earlier, report].map(outcome).join("\n")}
<h2>The record</h2>
${sections(report.record)}
</main>
</html>
`;
}
