import type { ComponentChildren } from "preact";
import type { Ruling } from "../../src/rules/review/events.ts";
import { CommandQuote } from "../meeting/record/cited_command.tsx";
import { LookBadge } from "../proceeding/looks.tsx";
import { Disclosure } from "../ui/index.ts";
import { Markdown } from "../ui/markdown.tsx";
import { LookupBadge, QuoteExcerpt, QuotePlace } from "./code.tsx";
import { RULING_LOOKS } from "./looks.ts";

interface Props {
  ruling: Ruling;
  /** Who rules, or on what. */
  children: ComponentChildren;
}

export function RulingView(
  { ruling: { ruling, of, severity, reason, evidence, commands }, children }: Props,
) {
  const look = RULING_LOOKS[ruling];
  return (
    <li class="stack tight">
      <div class="row small">
        {children}
        <LookBadge look={of ? { ...look, label: `${look.label} of ${of}` } : look} />
        {severity && <span class="muted">rates it {severity}</span>}
      </div>
      {reason && <Markdown text={reason} />}
      {commands?.map((cited, index) => <CommandQuote key={index} cited={cited} />)}
      {evidence.map((code, index) => (
        <Disclosure
          key={index}
          lazy
          summary={
            <>
              <QuotePlace code={code} /> <LookupBadge code={code} />
            </>
          }
        >
          <QuoteExcerpt code={code} />
        </Disclosure>
      ))}
    </li>
  );
}
