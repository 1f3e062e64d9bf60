import { useEffect, useState } from "preact/hooks";
import { describeCost } from "../../src/rules/core/spending.ts";
import { callLimitOf, type Proceeding } from "../../src/rules/procedures.ts";
import { compact, count, dollars, Meter, plural } from "../ui/index.ts";

const NEARLY_SPENT = 0.85;

/** Active time, counted on from the last event while it runs. */
function useActiveMs({ status, activeMs, updatedAt }: Proceeding): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (status !== "running") return;
    const timer = setInterval(() => setTick((tick) => tick + 1), 1000);
    return () => clearInterval(timer);
  }, [status]);
  return activeMs + (status === "running" ? Math.max(0, Date.now() - updatedAt) : 0);
}

function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function Line(props: { name: string; used?: number; limit?: number | null; children: string }) {
  const { name, used = 0, limit, children } = props;
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        {children}
        {limit && (
          <Meter
            label={`${name} used`}
            value={used}
            max={limit}
            tone={used >= NEARLY_SPENT * limit ? "warn" : "neutral"}
          />
        )}
      </dd>
    </div>
  );
}

export const usageInBrief = ({ spent, simulated }: Proceeding): string =>
  `${plural(spent.calls, "call")} · ${simulated ? "no cost" : describeCost(spent)}`;

/** This session's calls, time, tokens and dollars against its limits. */
export function UsageFacts({ proceeding }: { proceeding: Proceeding }) {
  const { spent, simulated, settings: { timeLimit, costLimit } } = proceeding;
  const activeMs = useActiveMs(proceeding);
  const callLimit = callLimitOf(proceeding);
  const saving = spent.saved > 0 ? `, saved ${dollars(spent.saved)}` : "";
  return (
    <dl class="usage figures">
      <Line name="Calls" used={spent.calls} limit={callLimit}>
        {`${count(spent.calls)} of ${count(callLimit)}`}
      </Line>
      <Line name="Time" used={activeMs} limit={timeLimit * 60_000}>
        {`${duration(activeMs)} of ${count(timeLimit)} min`}
      </Line>
      <Line name="Cost" used={spent.cost + spent.unpricedExposure} limit={costLimit}>
        {simulated ? "none: scripted" : describeCost(spent).replace(/^cost /, "") +
          (costLimit ? ` of ${dollars(costLimit)}` : "")}
      </Line>
      {spent.input > 0 && (
        <Line name="Tokens">{`${compact(spent.input)} in, ${compact(spent.output)} out`}</Line>
      )}
      {spent.cachedInput > 0 && (
        <Line name="Cached">{`${compact(spent.cachedInput)} of the input${saving}`}</Line>
      )}
    </dl>
  );
}
