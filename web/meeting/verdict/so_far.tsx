import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { verdictOf } from "../../../src/rules/meeting/verdict.ts";
import { Answer, Divided, Positions } from "./result.tsx";

/** Before an `auto` floor's verdict: the blind positions, any split, and the answer once drafted. */
export function SoFar({ meeting }: { meeting: Meeting }) {
  const verdict = verdictOf(meeting);
  const candidate = meeting.candidate?.stale ? null : meeting.candidate;
  const anything = candidate || verdict.divided || verdict.positions.length;
  if (meeting.settings.floor !== "auto" || meeting.review || !anything) return null;
  const props = { meeting, verdict, candidate };
  return (
    <section class="so-far stack" aria-label="So far">
      <Answer {...props} heading="Proposed answer, not yet approved" />
      <Divided {...props} />
      <Positions {...props} />
    </section>
  );
}
