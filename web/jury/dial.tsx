import { jurorAt, type Jury } from "../../src/rules/jury/state.ts";
import type { Tally } from "../../src/rules/jury/tally.ts";

const HALF_CIRCLE = "M10 80a70 70 0 0 1 140 0";
const GAP = 1.2;

/** An arc for each juror, as long as its weight. The winning side's are the broad ones. */
export function Dial({ jury, tally }: { jury: Jury; tally: Tally }) {
  const { sides, winner, confidence } = tally;
  const percent = Math.round(100 * confidence);
  const total = sides.reduce((sum, { weight }) => sum + weight, 0);
  let start = 0;
  const arcs = sides.flatMap((side) =>
    side.seats.map((seat) => {
      const length = 100 * jurorAt(jury, seat).weight / total;
      const before = start + GAP / 2;
      start += length;
      return (
        <path
          key={seat}
          d={HALF_CIRCLE}
          pathLength={100}
          data-member={seat}
          stroke-width={side === winner ? 15 : 4}
          stroke-dasharray={`0 ${before} ${length - GAP} 200`}
        />
      );
    })
  );
  return (
    <figure class="dial">
      <div role="meter" aria-label="Agreement" aria-valuenow={percent}>
        <svg viewBox="0 0 160 82" aria-hidden="true">{arcs}</svg>
        <span class="figures">{percent}%</span>
      </div>
      <figcaption class="hint">
        Agreement{jury.jurors.some(({ first }) => !first) && " of those who answered"}, not the
        chance of being right
      </figcaption>
    </figure>
  );
}
