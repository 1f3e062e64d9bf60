import MarkdownIt, { type Token } from "markdown-it";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";
import { LINE_BREAK_TAG } from "../../src/lib/markdown_marks.ts";
import type { Span } from "../../src/rules/core/quotes.ts";

const parser = new MarkdownIt({ breaks: true }).disable("image");

/** Brackets the highlighted passage on its way through the parser. Unicode never assigns it. */
const EDGE = "\ufdd0";

/** An edge before a list number or a table's bar would break the markup, so it moves behind it. */
const BEFORE_A_MARKER = /\ufdd0(\d+[.)] +|\| *)/;

/** Model text as elements. No string is ever parsed as HTML, and no image is loaded. */
export function Markdown({ text, highlight }: { text: string; highlight?: Span }) {
  return useMemo(() => {
    const tokens = parser.parse(bracket(text, highlight), {});
    return <div class="prose" dir="auto">{toElements(tokens, highlight ? marker() : String)}</div>;
  }, [text, highlight?.start, highlight?.end]);
}

function bracket(source: string, span?: Span): string {
  const text = source.replaceAll(EDGE, "\ufffd");
  if (!span) return text;
  return [text.slice(0, span.start), text.slice(span.start, span.end), text.slice(span.end)].join(
    EDGE,
  )
    .replace(BEFORE_A_MARKER, `$1${EDGE}`);
}

type Marker = (text: string) => ComponentChildren;

/** Marks what lies between the edges, which may be in different paragraphs. */
function marker(): Marker {
  let inside = false;
  return (text) =>
    text.split(EDGE).map((piece, index) => {
      if (index > 0) inside = !inside;
      return inside && piece ? h("mark", null, piece) : piece;
    });
}

function toElements(tokens: Token[], mark: Marker): ComponentChildren[] {
  const top: ComponentChildren[] = [];
  const open: { token: Token; children: ComponentChildren[] }[] = [];
  for (const token of tokens.filter((token) => !token.hidden)) {
    if (token.nesting === 1) {
      open.push({ token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 && open.pop();
    const element = closed ? container(closed.token, closed.children) : leaf(token, mark);
    (open.at(-1)?.children ?? top).push(element);
  }
  return top;
}

function container(token: Token, children: ComponentChildren[]): ComponentChildren {
  const { tag } = token;
  if (tag === "a") {
    return <ExternalLink href={String(token.attrGet("href"))}>{children}</ExternalLink>;
  }
  if (tag === "table") {
    return (
      <div class="table" tabIndex={0}>
        <table>{children}</table>
      </div>
    );
  }
  // A model's headings must not pass for the page's own.
  if (/^h\d$/.test(tag)) return <p class={`heading ${tag}`}>{children}</p>;
  return h(tag, { start: token.attrGet("start") ?? undefined }, children);
}

function leaf(token: Token, mark: Marker): ComponentChildren {
  if (token.children) return toElements(token.children, mark);
  if (token.type === "code_inline") return <code>{mark(token.content)}</code>;
  if (token.tag === "code") return <pre><code>{mark(token.content)}</code></pre>;
  if (token.tag) return h(token.tag, null);
  return token.content.split(LINE_BREAK_TAG).map((
    line,
    at,
  ) => [at > 0 && h("br", null), mark(line)]);
}

/** A link that a model or a web page supplied. Anything but a web address stays plain text. */
export function ExternalLink({ href, children }: { href: string; children: ComponentChildren }) {
  if (!/^https?:\/\//i.test(href)) return <>{children}</>;
  return <a href={href} title={href} target="_blank" rel="noopener noreferrer">{children}</a>;
}
