import type { Jury } from "../../src/rules/jury/state.ts";
import { finalTally, firstTally, type Tally } from "../../src/rules/jury/tally.ts";
import { groupingsOf } from "../../src/rules/jury/words.ts";
import { Speaker } from "../proceeding/looks.tsx";
import { Meter, Section } from "../ui/index.ts";

/** Both tallies, and the grouping that they rest on. */
export function Counts({ jury }: { jury: Jury }) {
  const first = firstTally(jury);
  const final = finalTally(jury);
  if (!first) return null;
  return (
    <Section title="The count">
      <div class="jury-sides">
        <Count jury={jury} title="Blind" tally={first} />
        {jury.debated && final && <Count jury={jury} title="After round two" tally={final} />}
      </div>
      {groupingsOf(jury).map((text) => <p key={text} class="muted">{text}</p>)}
    </Section>
  );
}

function Count({ jury, title, tally }: { jury: Jury; title: string; tally: Tally }) {
  const total = tally.sides.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <div class="stack tight">
      <h3 class="eyebrow">{title}: {tally.split}</h3>
      <ul class="voices stack plain" aria-label={title}>
        {tally.sides.map(({ position, seats, weight }) => (
          <li key={position} class="stack tight">
            <div class="row spread">
              <span class="serif grow" dir="auto">{position}</span>
              <span class="muted small figures">weight {weight}</span>
            </div>
            <Meter label={position} value={weight} max={total} />
            <div class="row small">
              {seats.map((seat) => <Speaker key={seat} proceeding={jury} by={seat} />)}
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}
