// A quote from a file, and the place where Moot found it.
import "./finding.css";
import type { CodeQuote } from "../../src/rules/review/events.ts";
import { visibleCode } from "../diff/diff.ts";
import { Badge } from "../ui/index.ts";
import { quotedLines } from "./placing.ts";

const visibleLines = (text: string): string[] => text.split("\n").map(visibleCode);

export function CodeBlock({ text }: { text: string }) {
  return <pre class="review-code" tabIndex={0}>{visibleLines(text).join("\n")}</pre>;
}

export function QuotePlace({ code: { file, line, found } }: { code: CodeQuote }) {
  const shown = found.line ?? line;
  return <span class="mono">{visibleCode(file)}{shown !== null && `:${shown}`}</span>;
}

export function LookupBadge({ code: { line, found } }: { code: CodeQuote }) {
  if (found.evidence === "not-found") return <Badge tone="bad" icon="alert">quote not found</Badge>;
  const how = found.evidence === "moved" ? `moved from line ${line}` : "verified";
  return <span class="muted">· quote {how}{found.deleted && ", a deleted line"}</span>;
}

/** The lines around a quote as they were, or the member's words for it where there are none. */
export function QuoteExcerpt({ code }: { code: CodeQuote }) {
  const { excerpt } = code.found;
  const quoted = quotedLines(code);
  if (!excerpt || !quoted) return code.quote ? <CodeBlock text={code.quote} /> : null;
  return (
    <pre class="review-code excerpt" tabIndex={0}>
      {visibleLines(excerpt.text).map((text, index) => {
        const number = excerpt.firstLine + index;
        const Line = number >= quoted.first && number <= quoted.last ? "mark" : "span";
        return <Line key={number} data-line={number}>{`${text}\n`}</Line>;
      })}
    </pre>
  );
}
