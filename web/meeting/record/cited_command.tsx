import type { CitedCommand } from "../../../src/rules/core/cited_command.ts";
import { commandOutcome } from "../../../src/rules/core/command_words.ts";
import { QuoteCheck } from "./quotes.tsx";

/** A command that a member cites, with the output that Moot saw. */
export function CommandQuote({ cited }: { cited: CitedCommand }) {
  const { command, run } = cited;
  return (
    <div class={run ? "quote" : "quote rejected"}>
      <span class="quote-source">
        <span>Cites a command</span>
        {run
          ? <b>{commandOutcome(cited)}</b>
          : <QuoteCheck holds={false}>{commandOutcome(cited)}</QuoteCheck>}
      </span>
      <q class="mono" dir="auto">$ {command}{run?.output && `\n${run.output}`}</q>
    </div>
  );
}
