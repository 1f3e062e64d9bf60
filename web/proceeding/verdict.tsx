import type { ComponentChildren } from "preact";
import type { Remedy } from "../../src/rules/core/refusal.ts";
import { Message, Notice, type Tone } from "../ui/index.ts";

export function VerdictFrame({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <section id="verdict" class="verdict stack" data-tone={tone} aria-label="Verdict" tabIndex={-1}>
      {children}
    </section>
  );
}

/** What weakens a verdict, such as a missing vote or unread input. */
export function Cautions({ texts, remedies }: { texts: string[]; remedies: Remedy[] }) {
  if (!texts.length) return null;
  return (
    <Notice tone="warn">
      <div class="stack tight">
        {texts.map((text) => (
          <p key={text}>
            <Message text={text} remedies={remedies} />
          </p>
        ))}
      </div>
    </Notice>
  );
}
